"""The recommenders, which suggest entities and attribute values, and the merging of results."""
