"""The rulebook's fractions in words, so that a rule's text can be given the rule's own constant."""

from fractions import Fraction

from touban.text import Text, msg, verbatim

_WORDS = {
    Fraction(1, 3): msg("a third"),
    Fraction(1, 4): msg("a quarter"),
    Fraction(3, 4): msg("three quarters"),
    Fraction(1, 5): msg("a fifth"),
    Fraction(1, 6): msg("a sixth"),
    Fraction(1, 10): msg("a tenth"),
}


def in_words(share: Fraction) -> Text:
    """Word a fraction, or else write it as `2/7`."""
    return _WORDS.get(share) or verbatim(str(share))
