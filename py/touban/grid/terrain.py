"""What is painted on a grid: walls and doors between tiles, and what fills a tile."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from touban.grid.tiles import MAX_BOARD_SIDE

MAX_SPOTS = 2 * MAX_BOARD_SIDE + 1  # Along one side

# Counted in half tiles: two odd numbers are a tile, one odd number is an edge, none is a corner.
_Half: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_SPOTS)]
Spot: TypeAlias = tuple[_Half, _Half]
_Line: TypeAlias = Annotated[str, Meta(max_length=MAX_SPOTS, pattern=r"^[ #Ddo~=]*\Z")]


class Feature(StrEnum):
    """What can be at a spot, as the character that stands for it."""

    NOTHING = " "
    WALL = "#"
    DOOR = "D"
    OPEN_DOOR = "d"
    OBSTACLE = "o"
    WATER = "~"  # Or a pit. It stops walkers, but not flyers or attacks.
    PLANKS = "="  # Plain floor to the rules


ON_EDGES = (Feature.WALL, Feature.DOOR, Feature.OPEN_DOOR)
DOORS = (Feature.DOOR, Feature.OPEN_DOOR)
SOLID = Feature.WALL + Feature.DOOR + Feature.OBSTACLE


class Terrain(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    """A floor plan with one character for each spot. Whatever lies beyond its lines is bare."""

    lines: Annotated[tuple[_Line, ...], Meta(max_length=MAX_SPOTS)] = ()

    def __bool__(self) -> bool:
        return bool(self.lines)

    def at(self, spot: Spot) -> Feature:
        """Give what is at a spot."""
        x, y = spot
        inside = 0 <= y < len(self.lines) and 0 <= x < len(self.lines[y])
        return Feature(self.lines[y][x]) if inside else Feature.NOTHING

    def painted(self, feature: Feature, spots: Iterable[Spot]) -> "Terrain":
        """Put a feature at each of the spots that can hold it."""
        lines = list(map(list, self.lines))
        odd = 1 if feature in ON_EDGES else 2
        for x, y in spots:
            if feature is Feature.NOTHING or x % 2 + y % 2 == odd:
                lines += ([] for _ in range(y + 1 - len(lines)))
                lines[y] += " " * (x + 1 - len(lines[y]))
                lines[y][x] = feature.value
        plan = "\n".join("".join(line).rstrip() for line in lines)
        return Terrain(tuple(plan.rstrip().splitlines()))

    def door_at(self, spot: Spot) -> list[Spot]:
        """List the edges of the door at a spot. Doors in an unbroken line are one wide door."""
        along = (2, 0) if spot[0] % 2 else (0, 2)

        def leaves(way: int) -> Iterator[Spot]:
            x, y = spot
            while self.at((x, y)) in DOORS:
                yield x, y
                x, y = x + way * along[0], y + way * along[1]

        return sorted({*leaves(1), *leaves(-1)})


BARE = Terrain()


def edges_between(start: tuple[int, int], end: tuple[int, int]) -> Iterator[Spot]:
    """List the edges that join two corners of tiles, keeping close to the straight line."""
    x, y = start
    across, down = end[0] - x, end[1] - y
    right, lower = (1 if across > 0 else -1), (1 if down > 0 else -1)
    while (x, y) != end:
        if (2 * abs(x - start[0]) + 1) * abs(down) < (2 * abs(y - start[1]) + 1) * abs(across):
            yield 2 * x + right, 2 * y
            x += right
        else:
            yield 2 * x, 2 * y + lower
            y += lower
