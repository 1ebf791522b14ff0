"""Fights and quests, by simulation. `lineup`, `tactics`, `left_out` and `answers` load no NumPy."""
