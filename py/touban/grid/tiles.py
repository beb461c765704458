"""Footprints on a square grid. `x` grows to the right and `y` downwards."""

from collections.abc import Iterator
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

MAX_BOARD_SIDE = 200

Coordinate: TypeAlias = Annotated[int, Meta(ge=0, lt=MAX_BOARD_SIDE)]
Tile: TypeAlias = tuple[Coordinate, Coordinate]
Step: TypeAlias = tuple[int, int]


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


class Box(Struct, frozen=True, gc=False):
    """The tiles that a token covers, from its top left one."""

    x: int
    y: int
    width: int = 1
    height: int = 1

    @property
    def corner(self) -> Tile:
        return self.x, self.y

    def at(self, corner: Tile) -> "Box":
        return Box(*corner, self.width, self.height)

    def shifted(self, step: Step) -> "Box":
        return Box(self.x + step[0], self.y + step[1], self.width, self.height)

    def spanning(self, other: "Box") -> "Box":
        """The smallest box that holds both."""
        x, y = min(self.x, other.x), min(self.y, other.y)
        right = max(self.x + self.width, other.x + other.width)
        bottom = max(self.y + self.height, other.y + other.height)
        return Box(x, y, right - x, bottom - y)

    def around(self, other: "Box") -> "Box":
        """The area in which a box the size of `other` touches this one."""
        across, down = other.width, other.height
        return Box(self.x - across, self.y - down, self.width + 2 * across, self.height + 2 * down)

    def within(self, other: "Box") -> "Box":
        """The part of this box that lies inside another."""
        x, y = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        bottom = min(self.y + self.height, other.y + other.height)
        return Box(x, y, max(0, right - x), max(0, bottom - y))

    def tiles(self) -> Iterator["Box"]:
        for y in range(self.y, self.y + self.height):
            for x in range(self.x, self.x + self.width):
                yield Box(x, y)

    def offset(self, other: "Box") -> Step:
        """The steps between the nearest tiles of two boxes: 1 if they touch, 0 if they line up."""
        across, down = other.x - self.x, other.y - self.y
        right, left = across - self.width + 1, across + other.width - 1
        below, above = down - self.height + 1, down + other.height - 1
        return (
            right if right > 0 else left if left < 0 else 0,
            below if below > 0 else above if above < 0 else 0,
        )

    def heading(self, other: "Box") -> Step:
        """Which of the eight sides and corners of this box the other lies beyond."""
        across, down = self.offset(other)
        return _sign(across), _sign(down)

    def overlaps(self, other: "Box") -> bool:
        return (
            -other.width < other.x - self.x < self.width
            and -other.height < other.y - self.y < self.height
        )

    def contains(self, other: "Box") -> bool:
        return (
            self.x <= other.x <= self.x + self.width - other.width
            and self.y <= other.y <= self.y + self.height - other.height
        )


def straight_path(start: Box, end: Tile) -> list[Box]:
    """List each place on the straightest walk to `end`, without the start."""
    across, down = end[0] - start.x, end[1] - start.y
    steps = max(abs(across), abs(down))

    def part(whole: int, step: int) -> int:
        return _sign(whole) * ((2 * abs(whole) * step + steps) // (2 * steps))

    return [start.shifted((part(across, step), part(down, step))) for step in range(1, steps + 1)]


def opposite(first: Step, second: Step) -> bool:
    """Say whether two offsets from one box lead to its opposite sides or opposite corners."""
    (across, down), (back, up) = first, second
    columns_oppose = across * back < 0 or across == back == 0
    return columns_oppose and (down * up < 0 or (down == up == 0 and across != 0))
