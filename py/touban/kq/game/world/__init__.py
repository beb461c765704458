"""The map, and what players do on it outside a fight."""
