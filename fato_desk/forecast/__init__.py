"""Fights and quests, by simulation. `lineup`, `tactics` and `answers` load no NumPy."""
