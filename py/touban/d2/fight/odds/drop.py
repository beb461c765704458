"""The chance that the same attack, made again and again, brings a target to 0 HP."""

from math import nextafter
from operator import mul

from touban.d2.fight.odds.blow import DamageOdds
from touban.d2.fight.odds.steps import Steps

_NEGLIGIBLE = 1e-18
_SUMS_A_STEP = 50


def drop_chances(damage: DamageOdds, hp: int, attacks: int) -> Steps[tuple[float, ...]]:
    """Work out the chance of 0 HP within 1, 2… `attacks` attacks.

    Wounds on the way are ignored, so floats are close enough.
    """
    chances = {amount: ways / damage.throws for amount, ways in damage.ways.items()}
    likely = max(amount for amount, chance in chances.items() if chance > _NEGLIGIBLE)
    # Reversed, so that each sum of a convolution is one product of two slices.
    blows = [chances.get(amount, 0.0) for amount in range(min(likely, hp - 1), -1, -1)]
    least, most = min(damage.ways), max(damage.ways)
    standing, found = [1.0], []
    for made in range(1, attacks + 1):
        standing = yield from _after_blow(standing, blows, hp)
        # Rounding must not make a possible thing impossible, nor an unsure one sure.
        chance = min(max(1 - sum(standing), nextafter(0, 1)), nextafter(1, 0))
        found.append(0.0 if made * most < hp else 1.0 if made * least >= hp else chance)
    return tuple(found)


def _after_blow(standing: list[float], blows: list[float], hp: int) -> Steps[list[float]]:
    """`standing[n]` is the chance of having lost n HP, short of all."""
    padded = [0.0] * (len(blows) - 1) + standing
    after = []
    for lost in range(min(hp, len(padded))):
        after.append(sum(map(mul, blows, padded[lost : lost + len(blows)])))
        if not lost % _SUMS_A_STEP:
            yield
    return after
