"""Who acts when, and what a turn has room for."""
