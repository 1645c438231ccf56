"""Exporting a model file, and showing its card."""
