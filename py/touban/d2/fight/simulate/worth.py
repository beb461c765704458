"""A quick guess at what an attack is worth, by which the tactics choose between attacks."""

from math import erf, exp, pi, sqrt

from touban.d2.character import Character
from touban.d2.fight.attack.damage import held_damage
from touban.d2.fight.attack.pools import Duel, Exchange, exchanges
from touban.d2.fight.move import Attempt
from touban.d2.riders import Does
from touban.dice.pool import Dice

CONDITION_WORTH = 5  # In HP

# The mean of the best of one to four throws, in standard deviations of one throw
_BEST_OF = (0.0, 0.56, 0.85, 1.03)


def worth_of(attempt: Attempt) -> float:
    """Guess the mean harm to foes less that to allies, taking each pool for a bell curve."""
    total = 0.0
    for each in exchanges(attempt):
        harm = _damage(attempt, each) + CONDITION_WORTH * _afflicts(attempt, each.target.character)
        harm *= _lead(each.hit)[0] if each.hit else 1
        total += -harm if each.target.side is attempt.actor.side else harm * each.target.standing
    return total


def _afflicts(attempt: Attempt, target: Character) -> bool:
    riders = (attempt.technique or attempt.weapon).riders
    given = (each.condition for each in riders if each.does is Does.GIVE and not each.on_self)
    return any(not (target.layers(each) or target.is_immune(each)) for each in given)


def _damage(attempt: Attempt, exchange: Exchange) -> float:
    if exchange.damage is None or not attempt.move.harms:
        return 0.0
    wins, margin = _lead(exchange.damage)
    attack, defence = (round(_mean(r.dice)) for r in (exchange.damage.ours, exchange.damage.theirs))
    chip = held_damage(attack, defence, attempt.move.damage_share)
    return min(margin + (1 - wins) * chip, exchange.target.character.hp)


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
