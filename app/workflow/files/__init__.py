"""Look after a project's file: backups, copies, locks and unsafe locations, and the error log."""
