"""The models that find entities."""
