"""The rules for one character's numbers, costs, abilities and gear, whatever game they are in."""
