"""The GM's changes to a game."""
