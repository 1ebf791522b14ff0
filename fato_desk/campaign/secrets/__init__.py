"""What the players may not know: disguises, their numbers, and what was left untold."""
