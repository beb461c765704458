"""The messages between a GM, players and a tabletop, whatever carries them."""
