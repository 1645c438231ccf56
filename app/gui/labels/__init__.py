"""Labels, cues and search."""
