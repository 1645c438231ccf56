"""Dialogs that edit the labels, the attribute cues and the terms that are never suggested."""
