"""Finding a free place for a token."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from touban.grid.tiles import Box


class Vacancies:
    """The places near a `wanted` box where one of its size would overlap nothing that is taken."""

    def __init__(self, wanted: Box, taken: Iterable[Box]) -> None:
        self._wanted = wanted
        # For each row, a bit for each tile on which the corner cannot stand
        self._barred: defaultdict[int, int] = defaultdict(int)
        for box in taken:
            self.take(box)

    def take(self, box: Box) -> None:
        """Mark a box as occupied."""
        mask = _bits(box.x - self._wanted.width + 1, box.x + box.width)
        for y in range(box.y - self._wanted.height + 1, box.y + box.height):
            self._barred[y] |= mask

    def rule_out(self, place: Box) -> None:
        """Leave one place out, but not those that overlap it."""
        self._barred[place.y] |= 1 << place.x

    def is_free(self, place: Box) -> bool:
        """Say whether a place overlaps nothing that is taken."""
        return not self._barred[place.y] >> place.x & 1

    def nearest(self, area: Box) -> Box | None:
        """Find the free place inside an area that is fewest steps from the wanted one."""
        wanted = self._wanted
        inside = _bits(area.x, area.x + area.width - wanted.width + 1)
        rows = range(area.y, area.y + area.height - wanted.height + 1)
        steps = (
            (x - wanted.x, y - wanted.y)
            for y in rows
            if (free := inside & ~self._barred[y])
            for x in _nearest_bits(free, max(0, wanted.x))
        )
        best = min(steps, key=_remoteness, default=None)
        return best and wanted.shifted(best)


def _bits(start: int, stop: int) -> int:
    start = max(0, start)
    return (1 << stop) - (1 << start) if stop > start else 0


def _nearest_bits(bits: int, place: int) -> Iterator[int]:
    """The set bit next below a place, and the one at or next above it."""
    if below := bits & _bits(0, place):
        yield below.bit_length() - 1
    if above := bits ^ below:
        yield (above & -above).bit_length() - 1


def _remoteness(step: tuple[int, int]) -> tuple[int, ...]:
    """Straight up and down come first, so that tokens line up in a column."""
    across, down = step
    level = abs(across) > abs(down)
    ahead, aside = (across, down) if level else (down, across)
    return abs(ahead), abs(aside), aside, level, -ahead
