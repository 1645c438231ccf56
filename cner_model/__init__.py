"""The entity recognition models, and the text types that every package uses.

This package imports nothing from the application or the database.
"""
