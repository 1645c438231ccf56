"""CNER Annotator: the window, the command line, the worker and what they do."""
