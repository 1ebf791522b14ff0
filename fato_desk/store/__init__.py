"""The .fato file: one SQLite database with the records, the undo history and the journal."""
