"""The arithmetic of one blow. Resolving an attack and working out its odds both read it here."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeAlias

from touban.d2.settings import Settings

Share: TypeAlias = Fraction | int  # What damage is multiplied by

CHIP_RATIO = Fraction(3, 2)  # A defence up to this many times the attack is chipped.
CHIP_CAP = 5
CHIP_DIVISOR = 10
FULL_CHIP_ATTACK = CHIP_CAP * CHIP_DIVISOR  # Higher attack totals chip no harder.
FASTER_RATIO = Fraction(5, 4)
SLOWER_RATIO = Fraction(3, 4)
UNCHANGED = 1
SLOWED = Fraction(1, 2)

# The odds run these rules over every total, so they take lists and keep to whole numbers.
_CHIP_TOP, _CHIP_BOTTOM = CHIP_RATIO.as_integer_ratio()
_FASTER_TOP, _FASTER_BOTTOM = FASTER_RATIO.as_integer_ratio()
_SLOWER_TOP, _SLOWER_BOTTOM = SLOWER_RATIO.as_integer_ratio()


def blocking(attacks: Iterable[int]) -> list[int]:
    """Give, for each attack total, the lowest defence total that takes no chip damage."""
    return [attack * _CHIP_TOP // _CHIP_BOTTOM + 1 for attack in attacks]


def chip_damages(attacks: Iterable[int], share: Share) -> list[int]:
    """Give the chip damage of each attack total, rounded down once.

    `share` is the part of its damage that the move deals.
    """
    top, bottom = share.as_integer_ratio()
    bottom *= CHIP_DIVISOR
    full = FULL_CHIP_ATTACK  # Compared in line below, as calling `min` for each total is slower.
    return [(attack if attack < full else full) * top // bottom for attack in attacks]


def chip_damage(attack: int, share: Share) -> int:
    """Give the chip damage of one attack total."""
    return chip_damages((attack,), share)[0]


def held_damage(attack: int, defence: int, share: Share) -> int:
    """Give what gets through a defence that is at least as high as the attack."""
    return chip_damage(attack, share) if defence < blocking((attack,))[0] else 0


def keeping_up(speeds: Iterable[int]) -> list[int]:
    """Give, for each attacker's speed total, the defender's lowest that denies the bonus."""
    return [speed * _FASTER_BOTTOM // _FASTER_TOP + 1 if speed else 0 for speed in speeds]


def outpacing(speeds: Iterable[int]) -> list[int]:
    """Give, for each attacker's speed total, the defender's lowest that halves the damage."""
    return [-(-speed * _SLOWER_BOTTOM // _SLOWER_TOP) or 1 for speed in speeds]


def speed_factor(speed: int, defender_speed: int, settings: Settings) -> Share:
    """Give what the speed check (速度判定) multiplies damage by."""
    if defender_speed < keeping_up((speed,))[0]:
        return settings.speed_bonus
    return UNCHANGED if defender_speed < outpacing((speed,))[0] else SLOWED


def won_damages(margins: Iterable[int], factor: Share) -> list[int]:
    """Give the damage of each winning margin, multiplied and rounded down."""
    top, bottom = factor.as_integer_ratio()
    return [margin * top // bottom for margin in margins]


def won_damage(margin: int, factor: Share) -> int:
    """Give the damage of one winning margin."""
    return won_damages((margin,), factor)[0]


def least_damage(attack: int, share: Share, settings: Settings) -> int:
    """Give what a won attack deals however narrow the win."""
    return chip_damage(attack, share) if settings.never_below_chip else 0
