"""Numbers that carry their reasons."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction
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


def fractions(modifiers: Iterable[Modifier], stage: Stage) -> list[Fraction]:
    """List one stage's modifiers as fractions."""
    counted = (each for each in modifiers if each.stage is stage and not each.suppressed)
    return [Fraction(each.amount, each.per) for each in counted]


class Pool(Struct, frozen=True, dict=True):
    """Two-sided dice derived from their reasons; the first reason is the base."""

    modifiers: tuple[Modifier, ...]

    def plus(self, *modifiers: Modifier) -> "Pool":
        return Pool(self.modifiers + modifiers) if modifiers else self

    @cached_property
    def dice(self) -> Dice:
        """Stack the modifiers stage by stage. Each change loses its fraction."""
        reasons = self.modifiers
        count = max(0, total(reasons))
        count = max(0, count + int(count * sum(fractions(reasons, Stage.SHARE))))
        for scale in fractions(reasons, Stage.SCALE):
            count = int(count * scale)
        count = max(0, count + total(reasons, Stage.FLAT))
        advantage = max(-MAX_ADVANTAGE, min(MAX_ADVANTAGE, total(reasons, Stage.ADVANTAGE)))
        return Dice(count, 2, total(reasons, Stage.POINTS), advantage)
