"""The labelling editor: its state, the actions behind its keys, and its panels."""
