"""Build and check the Windows folder that runs without an installation."""
