"""The lead's view: figures, charts, the review list and the training settings."""
