"""Reads the Universal VTT files that Dungeondraft, DungeonFog and Arkenforge export.

Such a file is JSON. It counts in grid squares from an origin, and holds its picture in Base64.
"""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from math import ceil, floor
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from touban.errors import InputError
from touban.grid.terrain import BARE, Feature, Spot, Terrain
from touban.grid.tiles import MAX_BOARD_SIDE
from touban.progress import Progress
from touban.text import msg

EXTENSIONS = (".dd2vtt", ".uvtt", ".df2vtt")
MAX_WALL_LENGTH = 100_000  # In tiles, with each piece counted as at least one

# Moves each wall a little, so that none runs exactly through the centre of a tile.
_NUDGE = (0.00013, 0.00029)
_PAINTED = (Feature.WALL, Feature.OPEN_DOOR, Feature.DOOR)  # Each covers those before it.

_Squares: TypeAlias = Annotated[float, Meta(ge=-1e6, le=1e6)]
_Place: TypeAlias = tuple[float, float]


class _Point(Struct):
    x: _Squares
    y: _Squares


class _Resolution(Struct):
    map_size: _Point
    map_origin: _Point | None = None


class _Portal(Struct):
    bounds: list[_Point]
    closed: bool = True


class UniversalMap(Struct):
    """The parts of a file that the table uses. Lights are left out."""

    resolution: _Resolution
    line_of_sight: list[list[_Point]] | None = None
    objects_line_of_sight: list[list[_Point]] | None = None
    portals: list[_Portal] | None = None
    image: bytes | None = None

    def size(self) -> tuple[int, int]:
        """Give the columns and rows."""
        size = self.resolution.map_size
        if not (0 < size.x <= MAX_BOARD_SIDE and 0 < size.y <= MAX_BOARD_SIDE):
            raise InputError(msg("A map has 1 to {most} tiles each way.", most=MAX_BOARD_SIDE))
        return ceil(size.x), ceil(size.y)

    def terrain(self) -> Progress[Terrain]:
        """Put a wall or door between every two tiles whose centres the file's own would part."""
        lines = [*(self.line_of_sight or ()), *(self.objects_line_of_sight or ())]
        doors = [portal for portal in self.portals or () if portal.bounds]
        self._check_length([*lines, *(door.bounds for door in doors)])
        found: dict[Feature, set[Spot]] = {each: set() for each in _PAINTED}
        for line in lines:
            for piece in pairwise(line):
                found[Feature.WALL].update(self._edges(piece))
                yield None
        for door in doors:
            found[Feature.DOOR if door.closed else Feature.OPEN_DOOR].update(self._doorway(door))
            yield None
        terrain = BARE
        for feature, spots in found.items():
            terrain = terrain.painted(feature, spots)
            yield None
        return terrain

    def _check_length(self, lines: list[list[_Point]]) -> None:
        pieces = (pair for line in lines for pair in pairwise(line))
        lengths = (abs(a.x - b.x) + abs(a.y - b.y) for a, b in pieces)
        if sum(min(max(1, each), 2 * MAX_BOARD_SIDE) for each in lengths) > MAX_WALL_LENGTH:
            raise InputError(
                msg("This map has over {most} tiles’ length of wall.", most=MAX_WALL_LENGTH)
            )

    def _place(self, point: _Point) -> _Place:
        origin = self.resolution.map_origin or _Point(0, 0)
        return point.x - origin.x + _NUDGE[0], point.y - origin.y + _NUDGE[1]

    def _edges(self, line: Iterable[_Point]) -> Iterator[Spot]:
        columns, rows = self.size()
        for start, end in pairwise(map(self._place, line)):
            yield from _crossings(start, end, columns, rows)
            yield from ((x, y) for y, x in _crossings(start[::-1], end[::-1], rows, columns))

    def _doorway(self, door: _Portal) -> list[Spot]:
        """List a door's edges. One that parts no two centres is widened to a tile first."""
        start, end = door.bounds[0], door.bounds[-1]
        across, down = end.x - start.x, end.y - start.y
        stretch = 0.5 / (max(abs(across), abs(down)) or 1)
        x, y = start.x + across / 2, start.y + down / 2
        widened = [_Point(x + way * across, y + way * down) for way in (-stretch, stretch)]
        return list(self._edges(door.bounds)) or list(self._edges(widened))


def _crossings(start: _Place, end: _Place, columns: int, rows: int) -> Iterator[Spot]:
    """List the level edges nearest to where a wall crosses the middle of each column."""
    (left, y), (right, last) = sorted((start, end))
    for column in range(max(0, ceil(left - 0.5)), min(columns, ceil(right - 0.5))):
        row = floor(y + (last - y) * (column + 0.5 - left) / (right - left) + 0.5)
        if 0 <= row <= rows:
            yield 2 * column + 1, 2 * row
