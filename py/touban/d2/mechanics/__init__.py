"""What happens to one character: harm, death, spending, moving and the passing of turns."""
