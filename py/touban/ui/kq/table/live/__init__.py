"""The console’s side of a live room."""
