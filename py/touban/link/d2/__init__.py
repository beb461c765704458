"""What a d2 table and its players’ sheets tell each other."""
