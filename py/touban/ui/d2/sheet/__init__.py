"""A d2 player's sheet."""
