"""The window around the pages: top bar, menus, search, welcome, preferences, help, crashes and backups."""
