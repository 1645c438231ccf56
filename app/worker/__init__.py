"""Everything that trains or runs a model."""
