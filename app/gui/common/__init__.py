"""Services that all features share: commands, translation, tasks, messages and preferences."""
