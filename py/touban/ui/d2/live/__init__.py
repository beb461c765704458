"""A d2 fight in a live room: the GM’s side of the seats, and a seat’s own screen."""
