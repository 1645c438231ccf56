"""Check a random sample of a column's cells, to estimate its precision and sensitivity."""
