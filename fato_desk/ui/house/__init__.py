"""The house rules and the short reference."""
