"""The conditions and stances that a character can be in, and what each does."""
