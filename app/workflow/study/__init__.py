"""The table of patients: a row for each patient, and a column for each concept."""
