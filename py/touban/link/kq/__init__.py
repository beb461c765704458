"""What a KQ console and its players’ sheets tell each other."""
