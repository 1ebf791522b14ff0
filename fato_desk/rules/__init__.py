"""The game, as frozen values and pure functions. Dice are passed in."""
