"""The way from a user's command to a stored change."""
