"""Ready-made characters, monsters, techniques and a fight, in the reader's language."""
