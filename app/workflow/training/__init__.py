"""Training jobs, model versions and their scores. Imports no torch."""
