"""Events, refusals and game terms as Italian or English sentences."""
