"""What each player knows, and how they are told."""
