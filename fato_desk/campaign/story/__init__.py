"""What the Fato writes: posts and notes."""
