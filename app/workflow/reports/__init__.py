"""What a lead wants to know of a project, as figures. Imports no Qt."""
