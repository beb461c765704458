"""A KQ player's sheet, by itself or at a seat in a live room."""
