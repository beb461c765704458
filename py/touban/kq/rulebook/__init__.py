"""The KQ rules in our own words, one module a chapter."""
