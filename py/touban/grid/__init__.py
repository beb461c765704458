"""Tiles, footprints, terrain, paths, reach and areas."""
