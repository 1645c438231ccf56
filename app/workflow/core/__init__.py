"""The project, its journal, and the annotations as they are stored."""
