"""What a chat log says of each speaker."""
