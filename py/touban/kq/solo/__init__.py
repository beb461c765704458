"""A player’s sheet as a table of one: the game’s own rules, played among stand-ins."""
