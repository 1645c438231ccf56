"""Holds the parts that several formats use, such as standoff entities, XML and Office files."""
