"""The windows in which the lead checks a sample of a column."""
