"""Numbers that carry their reasons."""

from collections.abc import Iterable
from enum import StrEnum
from functools import cached_property

from msgspec import Struct

from touban.text import Text

MAX_ADVANTAGE = 3
MAX_DICE = 10_000


class Dice(Struct, frozen=True, omit_defaults=True):
    """What is thrown. Each layer of advantage throws all the dice again and keeps one sum."""

    count: int
    sides: int = 2
    bonus: int = 0
    advantage: int = 0

    @property
    def throws(self) -> int:
        return abs(self.advantage) + 1

    @property
    def lowest(self) -> int:
        return self.count + self.bonus

    @property
    def highest(self) -> int:
        return self.count * self.sides + self.bonus

    def __str__(self) -> str:
        return f"{self.count}d{self.sides}" + (f"{self.bonus:+}" if self.bonus else "")


class Stage(StrEnum):
    """How a modifier counts. The first four set the number of dice, in this order."""

    ADD = "add"
    SHARE = "share"  # Shares are summed, and that share of the dice is added once.
    SCALE = "scale"
    FLAT = "flat"
    POINTS = "points"  # Added to the rolled sum.
    ADVANTAGE = "advantage"


class Modifier(Struct, frozen=True, omit_defaults=True):
    """One reason for a number: `amount / per`. A suppressed one is listed but does not count."""

    source: Text
    amount: int
    stage: Stage = Stage.ADD
    per: int = 1
    suppressed: Text | None = None


def total(modifiers: Iterable[Modifier], stage: Stage = Stage.ADD) -> int:
    """Sum one stage's whole-number modifiers."""
    return sum(each.amount for each in modifiers if each.stage is stage and not each.suppressed)


class Pool(Struct, frozen=True, dict=True, cache_hash=True):
    """Dice derived from their reasons; the first reason is the base."""

    modifiers: tuple[Modifier, ...]
    sides: int = 2

    def plus(self, *modifiers: Modifier) -> "Pool":
        return Pool(self.modifiers + modifiers, self.sides) if modifiers else self

    @cached_property
    def dice(self) -> Dice:
        # One pass in whole numbers, as every roll of every fight comes through here.
        sums, share, per, scales = _NO_SUMS.copy(), 0, 1, []
        for each in self.modifiers:
            if each.suppressed:
                continue
            if each.stage in sums:
                sums[each.stage] += each.amount
            elif each.stage is Stage.SCALE:
                scales.append(each)
            else:
                share, per = share * each.per + each.amount * per, per * each.per
        count, flat, bonus, advantage = sums.values()
        count = max(0, count)
        if share:
            count = max(0, count + _towards_zero(count * share, per))
        for scale in scales:
            count = _towards_zero(count * scale.amount, scale.per)
        if advantage:
            advantage = max(-MAX_ADVANTAGE, min(MAX_ADVANTAGE, advantage))
        return Dice(max(0, count + flat), self.sides, bonus, advantage)


_NO_SUMS = dict.fromkeys((Stage.ADD, Stage.FLAT, Stage.POINTS, Stage.ADVANTAGE), 0)


def _towards_zero(top: int, bottom: int) -> int:
    return top // bottom if top >= 0 else -(-top // bottom)
