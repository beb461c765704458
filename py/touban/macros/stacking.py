"""A pool with room left for answers: what a reusable macro must work out each time it runs."""

from fractions import Fraction

from msgspec import Struct

from touban.dice.pool import MAX_ADVANTAGE, Stage, total
from touban.dice.rolls import Roll
from touban.text import Text, msg, msg_in

# The order of the menu: the usual answer first.
ADVANTAGE_CHOICES = (0, *range(1, MAX_ADVANTAGE + 1), *range(-1, -MAX_ADVANTAGE - 1, -1))


class Scaling(Struct, frozen=True):
    """One scaling of a count: multiply by `times / per`, then round."""

    times: int
    per: int
    rounds_up: bool


class Stacking(Struct, frozen=True):
    """The arithmetic that gives a pool's dice.

    Answers add to `base`, the steps follow, then `flat`. `advantage` is not yet capped.
    """

    base: int
    steps: tuple[Scaling, ...]
    flat: int
    advantage: int


def stacking(roll: Roll) -> Stacking:
    """Reduce a roll's modifiers to the arithmetic that a macro repeats with its answers."""
    if not roll.reasons:
        return Stacking(roll.dice.count, (), 0, roll.dice.advantage)
    share, scales = Fraction(0), []
    for each in roll.reasons:
        if each.stage is Stage.SHARE and not each.suppressed:
            share += Fraction(each.amount, each.per)
        elif each.stage is Stage.SCALE and not each.suppressed:
            scales.append(Scaling(each.amount, each.per, rounds_up=False))
    # A share is cut towards zero, so what a loss leaves is rounded up.
    left = max(Fraction(0), 1 + share)
    shared = [Scaling(left.numerator, left.denominator, rounds_up=share < 0)] if share else []
    return Stacking(
        base=total(roll.reasons),
        steps=(*shared, *scales),
        flat=total(roll.reasons, Stage.FLAT),
        advantage=total(roll.reasons, Stage.ADVANTAGE),
    )


def advantage_name(layers: int) -> Text:
    """Name a number of layers as the menus show it."""
    if layers > 0:
        return msg("Advantage +{layers}", layers=layers)
    if layers < 0:
        return msg("Disadvantage +{layers}", layers=-layers)
    return msg_in("macro", "Normal")
