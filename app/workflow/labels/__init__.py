"""Label presets, and the cues that propose attribute values."""
