"""Opening a live room, and joining one. Each game adds what its seats see and may ask."""

VISIT_KEY = "visit/"  # Begins the name of each preference that holds a joined room
