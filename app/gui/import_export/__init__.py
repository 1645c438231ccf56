"""The dialogs that import, export and remove records."""
