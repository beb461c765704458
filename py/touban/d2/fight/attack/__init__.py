"""One attack: its pools, its rolls and its damage."""
