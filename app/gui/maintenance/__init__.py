"""The interface for backups, project checks and unexpected errors."""
