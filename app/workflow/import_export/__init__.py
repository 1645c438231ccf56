"""Records in and out: importing, exporting, scoring files, and taking records away again."""
