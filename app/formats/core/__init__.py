"""Provides what every reader and writer uses: contexts, errors, limits and the record builder."""
