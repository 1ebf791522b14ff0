"""What a campaign stores, and the draft through which it changes."""
