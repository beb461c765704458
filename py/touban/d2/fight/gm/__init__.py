"""What the GM changes directly: who is in a fight, its map, and anything overruled."""
