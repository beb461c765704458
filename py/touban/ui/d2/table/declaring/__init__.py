"""Declaring a move: its fields, what the rules say of it, and its odds."""
