"""Probabilità: the odds of anything, before the evening."""
