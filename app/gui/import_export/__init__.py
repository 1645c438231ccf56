"""The dialogs that bring records in, write them out and take them away."""
