"""Finds the files to import, and decides which format each of them has."""
