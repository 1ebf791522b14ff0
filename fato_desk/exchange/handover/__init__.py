"""A trama goes to another Fato in one file, and comes back the same way."""
