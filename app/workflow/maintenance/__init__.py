"""Check, restore and copy a project, undo an import, and purge records."""
