"""What a sheet remembers of the latest update that it had from the GM's table."""

import zlib
from typing import Annotated, TypeAlias

from msgspec import Meta

from touban.d2.gear import MAX_BREAKS
from touban.d2.stats import NO_POINTS, Points, Record
from touban.typed import fold

_Count: TypeAlias = Annotated[int, Meta(ge=0, le=2**40)]
Stamp: TypeAlias = _Count
Mark: TypeAlias = Annotated[int, Meta(ge=0, lt=2**32)]
# A running total for each stat that can be spent, in the order of `SPENDABLE`.
PointTotals: TypeAlias = tuple[_Count, _Count, _Count, _Count]

NO_TOTALS = (0, 0, 0, 0)


def mark(name: str) -> int:
    """Shorten a name or an id to a number that ignores width, case and spaces. No name gives 0."""
    return zlib.crc32("".join(fold(name).split()).encode())


class Wear(Record, frozen=True, array_like=True):
    """What a fight has done to one piece of gear. `held` is None if it has left that alone."""

    piece: Mark
    breaks: Annotated[int, Meta(ge=0, le=MAX_BREAKS)] = 0
    held: bool | None = None


Wears: TypeAlias = Annotated[tuple[Wear, ...], Meta(max_length=256)]


class Heard(Record, frozen=True):
    """`id`, `spent`, `regained` and `gear` are as the table had them.

    `gear` knows a weapon by its id on this sheet or, as older sheets do, by its mark.

    `ahead_since` counts the character's finished turns when the sheet was first found to have paid
    for something that the table had not yet charged.
    """

    stamp: Stamp = 0
    fight: Mark = 0
    id: Mark = 0
    spent: Points = NO_POINTS
    regained: PointTotals = NO_TOTALS
    gear: Wears = ()
    ahead_since: _Count | None = None
