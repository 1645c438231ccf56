"""Search the project, and act on the hits."""
