"""Holds the JSON formats and the parts that they share."""
