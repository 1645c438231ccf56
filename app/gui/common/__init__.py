"""What every window and dialog shares: translation, commands, tasks and preferences."""
