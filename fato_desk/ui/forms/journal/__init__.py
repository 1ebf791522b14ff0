"""The journal as a list, at the table and on its own page."""
