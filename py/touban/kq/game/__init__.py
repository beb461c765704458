"""A whole KQ game, as its GM knows it."""
