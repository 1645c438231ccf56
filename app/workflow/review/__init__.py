"""Find likely labelling errors for the lead to review."""
