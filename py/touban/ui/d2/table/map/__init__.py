"""The map on the table: drawing it, painting it, its pictures, and moving its tokens."""
