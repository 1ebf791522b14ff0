"""The Tavolo."""
