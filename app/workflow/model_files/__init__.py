"""Export a project's models as one file, describe such a file, and start a project from one."""
