"""Abilities, Origini, actions and reusable effects."""
