"""Token sizes (體型), and what they decide about a grapple (擒抱)."""

import re
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Annotated, TypeAlias

from msgspec import Meta
from msgspec.structs import replace

from touban.d2.settings import Settings
from touban.d2.stats import Record
from touban.errors import FieldError
from touban.fields import Notation
from touban.text import Text, msg, msg_n
from touban.typed import excerpt, fold, read_number, write_number

MAX_TILES = 50

Halves: TypeAlias = Annotated[int, Meta(ge=1, le=2 * MAX_TILES)]


class Size(Record, frozen=True, dict=True):
    """A token's sides in half tiles. `counts_as` is a GM's override of its size class."""

    halves_wide: Halves = 2
    halves_high: Halves = 2
    counts_as: Annotated[int, Meta(ge=1, le=MAX_TILES)] | None = None

    @classmethod
    def of(cls, width: int | Fraction, height: int | Fraction) -> "Size":
        """Make the size of a token so many tiles wide and high."""
        return cls(int(2 * width), int(2 * height))

    @property
    def width(self) -> Fraction:
        return Fraction(self.halves_wide, 2)

    @property
    def height(self) -> Fraction:
        return Fraction(self.halves_high, 2)

    @cached_property
    def columns(self) -> int:
        """Tiles covered from left to right, counting one that is only partly covered."""
        return (self.halves_wide + 1) // 2

    @cached_property
    def rows(self) -> int:
        return (self.halves_high + 1) // 2

    @property
    def size_class(self) -> int:
        return self.counts_as or max(self.columns, self.rows)

    def __str__(self) -> str:
        return f"{write_number(self.width)}x{write_number(self.height)}"


def read_side(text: str, field: Text | str) -> Fraction:
    """Read one side of a token, in whole or half tiles."""
    side = read_number(text, field, Fraction(1, 2), MAX_TILES)
    if side.denominator > 2:
        raise FieldError(field, msg("use whole or half tiles, such as 2 or 1.5"))
    return side


def read_size(text: str, field: Text | str) -> Size:
    """Read `2x3`, `2×3`, `2*3` or `2`, which is a square."""
    sides = re.split("[x×*✕]", fold(text).removesuffix("格"))
    if len(sides) > 2 or not all(any(map(str.isdigit, side)) for side in sides):
        problem = msg("“{value}” is not a size such as 2 or 2x3", value=excerpt(text))
        raise FieldError(field, problem)
    return Size.of(read_side(sides[0], field), read_side(sides[-1], field))


class Verdict(StrEnum):
    FAILS = "fails"
    CONTEST = "contest"
    SUCCEEDS = "succeeds"


VERDICT_NAMES = {
    Verdict.FAILS: msg("The grapple fails outright"),
    Verdict.CONTEST: msg("The dice decide the grapple"),
    Verdict.SUCCEEDS: msg("The grapple succeeds outright"),
}


def grapple_verdict(grappler: Size, target: Size, settings: Settings) -> Verdict:
    """Say whether size settles a grapple, and which way."""
    gap = grappler.size_class - target.size_class
    if abs(gap) < settings.grapple_size_gap:
        return Verdict.CONTEST
    return Verdict.SUCCEEDS if gap > 0 else Verdict.FAILS


def verdict_reason(grappler: Size, target: Size, settings: Settings) -> Text:
    """Explain a grapple's verdict by the gap in size classes."""
    gap = grappler.size_class - target.size_class
    needed = settings.grapple_size_gap
    if gap > 0:
        return msg_n(
            "The grappler is {n} size class larger. A gap of {needed} or more settles it.",
            "The grappler is {n} size classes larger. A gap of {needed} or more settles it.",
            gap,
            needed=needed,
        )
    if gap < 0:
        return msg_n(
            "The grappler is {n} size class smaller. A gap of {needed} or more settles it.",
            "The grappler is {n} size classes smaller. A gap of {needed} or more settles it.",
            -gap,
            needed=needed,
        )
    return msg("Both are in size class {size}.", size=target.size_class)


SIZE_NOTATION = Notation(
    read_size, lambda size, _: str(size), lambda old, new: replace(new, counts_as=old.counts_as)
)
