"""The chat, as it is pasted or saved."""
