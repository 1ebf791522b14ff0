"""The characters, and all that is on their sheets."""
