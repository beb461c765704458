"""Opening a live room, and joining one. Each game adds what its seats see and may ask."""
