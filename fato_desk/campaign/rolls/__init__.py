"""What a roll costs and does, and making, requesting and correcting one."""
