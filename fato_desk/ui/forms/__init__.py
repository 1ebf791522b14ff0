"""What several pages open."""
