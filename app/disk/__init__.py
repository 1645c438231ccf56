"""Where the program keeps its own files, and how any file is written safely."""
