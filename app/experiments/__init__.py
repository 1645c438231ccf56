"""Experiments on a labelled corpus, outside any project."""
