"""The editor's commands, which give its actions their titles, keys and places in the menus."""
