"""The cards, packs and scripts of d2."""
