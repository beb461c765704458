"""The d2 rules in our own words, with our rulings."""
