"""Draws a record with its entities, and turns the mouse into a selection. Knows no store."""
