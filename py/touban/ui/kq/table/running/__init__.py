"""Taking in the players' orders and playing them, up to each decision."""
