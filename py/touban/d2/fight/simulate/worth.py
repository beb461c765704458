"""A quick guess at an attack's damage, by which the tactics choose between attacks."""

from math import erf, exp, pi, sqrt

from touban.d2.fight.attack.damage import held_damage
from touban.d2.fight.attack.pools import Duel, Exchange, exchanges
from touban.d2.fight.move import Attempt
from touban.dice.pool import Dice

# The mean of the best of one to four throws, in standard deviations of one throw
_BEST_OF = (0.0, 0.56, 0.85, 1.03)


def likely_damage(attempt: Attempt) -> float:
    """Guess the mean damage to all targets, taking each pool of dice for a bell curve."""
    return sum(_against(attempt, each) for each in exchanges(attempt))


def _against(attempt: Attempt, exchange: Exchange) -> float:
    if exchange.damage is None:
        return 0.0
    wins, margin = _lead(exchange.damage)
    attack, defence = (round(_mean(r.dice)) for r in (exchange.damage.ours, exchange.damage.theirs))
    chip = held_damage(attack, defence, attempt.move.damage_share)
    damage = min(margin + (1 - wins) * chip, exchange.target.character.hp)
    return damage * (_lead(exchange.hit)[0] if exchange.hit else 1)


def _lead(duel: Duel) -> tuple[float, float]:
    """Give the chance that the first roll is higher, and the mean of what it is higher by."""
    ours, theirs = duel.ours.dice, duel.theirs.dice
    ahead, spread = _mean(ours) - _mean(theirs), sqrt(ours.count + theirs.count + 1) / 2
    z = (ahead - 0.5) / spread
    chance = (1 + erf(z / sqrt(2))) / 2
    return chance, ahead * chance + spread * exp(-z * z / 2) / sqrt(2 * pi)


def _mean(dice: Dice) -> float:
    shift = _BEST_OF[abs(dice.advantage)] * sqrt(dice.count) / 2
    return (dice.lowest + dice.highest) / 2 + (shift if dice.advantage > 0 else -shift)
