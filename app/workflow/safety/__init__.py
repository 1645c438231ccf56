"""Keeps months of work safe: backups, restoring, checks and the error log."""
