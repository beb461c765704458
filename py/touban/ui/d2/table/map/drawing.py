"""A board's plain data as SVG paths, in which a tile is `STEP` units."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import zip_longest

from msgspec import Struct

from touban.grid.terrain import Feature, Spot, Terrain
from touban.grid.tiles import Box

STEP = 10
_HALF = STEP // 2
_FILLS = {"water": Feature.WATER, "planks": Feature.PLANKS, "obstacles": Feature.OBSTACLE}


class Door(Struct, frozen=True):
    """`spot` is its first edge. It is drawn from `x`, `y`, to the right or, if upright, down."""

    spot: Spot
    x: int
    y: int
    length: int
    upright: bool
    open: bool


class Scenery(Struct, frozen=True):
    """`fills` has the outline of each kind of tile that there is."""

    fills: dict[str, str]
    walls: str
    doors: list[Door]


def outline(boxes: Iterable[Box]) -> str:
    """Draw boxes."""
    scaled = ((STEP * box.x, STEP * box.y, STEP * box.width, STEP * box.height) for box in boxes)
    return "".join(f"M{x} {y}h{width}v{height}h-{width}z" for x, y, width, height in scaled)


def trail(places: Iterable[Box]) -> str:
    """List the centres of places, as the points of a line."""
    return " ".join(
        f"{STEP * box.x + _HALF * box.width},{STEP * box.y + _HALF * box.height}" for box in places
    )


def grid_lines(columns: int, rows: int) -> str:
    """Draw the lines between tiles."""
    width, height = STEP * columns, STEP * rows
    upright = (f"M{x} 0V{height}" for x in range(STEP, width, STEP))
    return "".join((*upright, *(f"M0 {y}H{width}" for y in range(STEP, height, STEP))))


@lru_cache(maxsize=2)
def scenery(terrain: Terrain, columns: int, rows: int) -> Scenery:
    """Draw the part of a terrain that is on the board, joining neighbours of a kind."""
    lines = [line[: 2 * columns + 1] for line in terrain.lines[: 2 * rows + 1]]
    turned = list(map("".join, zip_longest(*lines, fillvalue=" ")))
    fills = {
        name: outline(Box(x, y, length, 1) for x, y, length in _runs(lines[1::2], feature))
        for name, feature in _FILLS.items()
    }
    level = (f"M{STEP * x} {STEP * y}h{STEP * n}" for x, y, n in _runs(lines[::2], Feature.WALL))
    upright = (f"M{STEP * x} {STEP * y}v{STEP * n}" for y, x, n in _runs(turned[::2], Feature.WALL))
    doors = []
    for feature in (Feature.DOOR, Feature.OPEN_DOOR):
        ajar = feature is Feature.OPEN_DOOR
        for x, y, n in _runs(lines[::2], feature):
            doors.append(Door((2 * x + 1, 2 * y), STEP * x, STEP * y, STEP * n, False, ajar))
        for y, x, n in _runs(turned[::2], feature):
            doors.append(Door((2 * x, 2 * y + 1), STEP * x, STEP * y, STEP * n, True, ajar))
    return Scenery(
        {name: path for name, path in fills.items() if path},
        "".join((*level, *upright)),
        sorted(doors, key=lambda door: door.spot),
    )


def _runs(lines: list[str], feature: Feature) -> Iterator[tuple[int, int, int]]:
    """List the first tile, the line and the length of each unbroken run of a feature."""
    pattern = re.compile(f"[{feature}]+")
    for number, line in enumerate(lines):
        for run in pattern.finditer(line[1::2]):
            yield run.start(), number, len(run[0])
