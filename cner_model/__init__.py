"""The entity recognition models, and the text types that every package uses.

Start with `tagger`, the interface of a model, and `catalogue`, which trains and loads models by
name. `taggers` holds the models, built from `layers`, `crf` and `schemes`. This package imports
nothing from the application or the database.
"""
