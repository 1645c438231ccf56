"""Find the relations between given entities."""
