"""Playing a fight to its end many times, to learn whether it can kill (瀕死)."""
