"""`csv` and `xlsx`: a record a row."""
