"""The Diario."""
