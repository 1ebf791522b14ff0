"""Giocate, and who sits and acts in them."""
