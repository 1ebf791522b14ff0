"""The Trame page: stories that run over many giocate, and the places and factions in them."""
