"""Import records, export them, and score one corpus against another."""
