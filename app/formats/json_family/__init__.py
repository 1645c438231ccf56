"""The JSON formats, and the parts that they share."""
