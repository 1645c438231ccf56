"""The window in which people review identifiers, and the options that de-identify."""
