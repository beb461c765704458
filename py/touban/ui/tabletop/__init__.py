"""What the page does with a linked tabletop."""
