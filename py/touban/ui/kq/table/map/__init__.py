"""The GM's map: drawing it, editing an area, and planning the whole."""
