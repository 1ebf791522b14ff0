"""The roster and its sheets."""
