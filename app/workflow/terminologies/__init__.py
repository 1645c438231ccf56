"""The terminologies of a project: reading them from tables, storing them and loading them."""
