"""Compute the figures and tables of the lead's view and the report. It imports no Qt."""
