"""Models that join a starting model, from a model file, with one trained in the project."""
