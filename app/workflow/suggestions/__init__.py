"""The recommenders, which suggest annotations of every layer, and the merging of results."""
