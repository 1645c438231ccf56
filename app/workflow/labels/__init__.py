"""The label presets that a new project can start from."""
