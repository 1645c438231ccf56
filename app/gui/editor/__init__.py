"""The main window, in which records are labelled."""
