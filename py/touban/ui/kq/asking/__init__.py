"""The forms in which the console asks for a command."""
