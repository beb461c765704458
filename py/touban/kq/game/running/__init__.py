"""Playing the players' orders, up to the next thing that a person must decide."""
