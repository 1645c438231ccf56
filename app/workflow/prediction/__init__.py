"""Label many records with a project's models or a model file."""
