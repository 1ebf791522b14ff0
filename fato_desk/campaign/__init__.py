"""The state of a campaign, and the operations that turn a draft of it into a step."""
