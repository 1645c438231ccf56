"""The command table, which feeds the menus, the keys, the buttons and the shortcut sheet."""
