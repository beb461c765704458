"""What a stroke of the pointer paints. Its points are in hundredths of a tile."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import TypeAlias

from touban.grid.terrain import ON_EDGES, Feature, Spot, Terrain, edges_between

Point: TypeAlias = tuple[int, int]

TILE = 100
_SNAP = 30  # How near a corner a stroke must pass for its wall to turn there
_STRIDE = 20


def spots_of(stroke: Sequence[Point], feature: Feature, terrain: Terrain) -> list[Spot]:
    """List the spots that a stroke changes."""
    if feature in ON_EDGES:
        spots = _along_edges(stroke)
    elif feature is Feature.NOTHING:
        spots = _rubbed(stroke, terrain)
    else:
        spots = list(map(_tile, _filled_in(stroke)))
    return [spot for spot in dict.fromkeys(spots) if terrain.at(spot) is not feature]


def _along_edges(stroke: Sequence[Point]) -> list[Spot]:
    """Join the corners that a stroke passes. A click takes the nearest edge."""
    turns = (each for each in stroke if max(map(_off_line, each)) <= _SNAP)
    corners = (corner for corner, _ in groupby(map(_corner, (stroke[0], *turns, stroke[-1]))))
    if edges := [edge for pair in pairwise(corners) for edge in edges_between(*pair)]:
        return edges
    x, y = point = stroke[0]
    tile, corner = _tile(point), _corner(point)
    return [(2 * corner[0], tile[1]) if _off_line(x) < _off_line(y) else (tile[0], 2 * corner[1])]


def _rubbed(stroke: Sequence[Point], terrain: Terrain) -> list[Spot]:
    """An eraser that runs along a wall spares the tiles beside it."""
    points = list(_filled_in(stroke))
    touched = [((2 * x + TILE // 2) // TILE, (2 * y + TILE // 2) // TILE) for x, y in points]
    return (
        touched if any(terrain.at(each) in ON_EDGES for each in touched) else [*map(_tile, points)]
    )


def _filled_in(stroke: Sequence[Point]) -> Iterator[Point]:
    yield stroke[0]
    for (x, y), (right, lower) in pairwise(stroke):
        steps = max(abs(right - x), abs(lower - y)) // _STRIDE + 1
        for step in range(1, steps + 1):
            yield x + (right - x) * step // steps, y + (lower - y) * step // steps


def _tile(point: Point) -> Spot:
    return 2 * (point[0] // TILE) + 1, 2 * (point[1] // TILE) + 1


def _corner(point: Point) -> tuple[int, int]:
    return (point[0] + TILE // 2) // TILE, (point[1] + TILE // 2) // TILE


def _off_line(length: int) -> int:
    return min(length % TILE, -length % TILE)
