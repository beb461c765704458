"""What players and the GM can ask of a game, and when."""
