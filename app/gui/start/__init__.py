"""The welcome screen, and the dialogs that create a project or connect to one."""
