"""What every reader of a stored format shares: its number, the upgrades, and strict decoding."""

FORMAT = 3
