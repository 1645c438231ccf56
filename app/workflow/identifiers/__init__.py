"""Find, review and replace what identifies a patient."""
