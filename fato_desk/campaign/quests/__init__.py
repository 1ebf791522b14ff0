"""Preparing quests and bringing them to the table."""
