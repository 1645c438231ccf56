"""What people do with a project, without Qt and without torch."""
