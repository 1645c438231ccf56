"""The project as a file: backups, copies, locks and permissions."""
