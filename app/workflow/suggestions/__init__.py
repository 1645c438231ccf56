"""Everything that suggests annotations."""
