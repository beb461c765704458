"""A live room: sealed messages between the GM's page and each seat, through a relay."""
