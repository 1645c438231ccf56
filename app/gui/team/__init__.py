"""The dialogs for people, assignments, agreement, packs, history and copying a project."""
