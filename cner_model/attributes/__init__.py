"""Propose the values of entities' attributes."""
