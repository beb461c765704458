"""Where combatants stand, how they move, and what their moves provoke."""
