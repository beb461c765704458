"""Setting a game up in bulk: its map, its loot and its players."""
