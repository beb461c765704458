"""What the players may know of a fight, and how it is told to them."""
