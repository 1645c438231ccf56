"""Backups, checks and unexpected errors, in the window."""
