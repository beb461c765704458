"""The parts that the GM’s screens of both games are built on."""
