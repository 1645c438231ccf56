"""The jobs that the worker runs."""
