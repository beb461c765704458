"""Look up the rules' numbers for the text that explains them.

Each gives a size, as the sentence says which way it goes. Where one figure stands for several
rules, they must agree, or the text fails to load.
"""

from collections.abc import Mapping

from touban.kq.effects import Case, Stat
from touban.kq.mechanics.base_effects import BY_CASE
from touban.kq.mechanics.costs import PRICES
from touban.kq.steps import Verb


def price(*actions: Verb) -> int:
    """Give the points that each of these actions costs."""
    (points,) = {PRICES[action].points for action in actions}
    return points


def bonus(case: Case) -> int:
    """Give the change that a kind of weapon, attack or response brings."""
    (amount,) = (effect.amount for effect in BY_CASE if case in effect.when)
    return abs(amount)


def penalty(amounts: Mapping[Stat, int], *stats: Stat) -> int:
    """Give what a wound or a state of hunger takes from each of these stats."""
    (amount,) = {amounts[stat] for stat in stats}
    return abs(amount)
