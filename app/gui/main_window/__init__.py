"""Start the program, open a project, and put the main window together."""
