"""Preparazione: quests, their scenes, and the library of PNGs."""
