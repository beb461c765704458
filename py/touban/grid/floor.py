"""A board's terrain as sets of tiles. A set is an integer with a bit for each tile, so that one
operation moves a whole front of a search.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from heapq import heappop, heappush
from operator import or_
from typing import TypeAlias

from touban.grid.ruler import PARTS
from touban.grid.terrain import SOLID, Feature, Terrain
from touban.grid.tiles import Box, Step, Tile

Tiles: TypeAlias = int

STEPS: tuple[Step, ...] = ((1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1))


class Floor:
    """Get one from `floor_of`. A token's place is the tile of its top left corner."""

    def __init__(self, terrain: Terrain, columns: int, rows: int) -> None:
        self._columns, self._rows = columns, rows
        self._span = span = 2 * columns + 1
        lines = [line[:span].ljust(span) for line in terrain.lines[: 2 * rows + 1]]
        self._plan = "".join(lines).ljust(span * (2 * rows + 1))
        self._obstacles = self._marked(SOLID, 1, 1)
        self._water = self._marked(Feature.WATER, 1, 1)
        self._right_walls = self._marked(SOLID, 2, 1)
        self._lower_walls = self._marked(SOLID, 1, 2)
        self._solid = self._obstacles | self._right_walls | self._lower_walls
        self._first_column = sum(1 << (y * columns) for y in range(rows))
        self._places: dict[tuple[int, int, bool], Tiles] = {}

    def _marked(self, symbols: str, right: int, down: int) -> Tiles:
        """Find the tiles that have one of the symbols so many spots from their top left corner."""
        digits = {ord(each): "01"[each in symbols] for each in Feature}
        starts = range(down * self._span, len(self._plan), 2 * self._span)
        spots = "".join(self._plan[each + right : each + self._span : 2] for each in starts)
        return int(spots.translate(digits)[::-1], 2)

    def tiles_of(self, box: Box) -> Tiles:
        """Give the tiles of the board that a box covers."""
        box = box.within(Box(0, 0, self._columns, self._rows))
        column = self._first_column & ((1 << (box.height * self._columns)) - 1)
        return ((column << box.width) - column) << (box.y * self._columns + box.x)

    def has(self, tiles: Tiles, tile: Tile) -> bool:
        """Say whether a tile is in a set."""
        x, y = tile
        return 0 <= x < self._columns and y >= 0 and bool(tiles >> (y * self._columns + x) & 1)

    def each(self, tiles: Tiles) -> Iterator[Tile]:
        """List the tiles in a set."""
        digits, place = f"{tiles:b}"[::-1], -1
        while (place := digits.find("1", place + 1)) >= 0:
            yield place % self._columns, place // self._columns

    def runs(self, tiles: Tiles) -> Iterator[Box]:
        """List the unbroken rows of tiles in a set."""
        digits, columns = f"{tiles:b}"[::-1], self._columns
        for y in range(self._rows):
            for run in re.finditer("1+", digits[y * columns : (y + 1) * columns]):
                yield Box(run.start(), y, len(run[0]), 1)

    def covered(self, places: Tiles, width: int, height: int) -> Tiles:
        """Give the tiles that a token of this size covers from any of its places."""
        return self._under(places << (height - 1) * self._columns + width - 1, width, height)

    def places(self, width: int, height: int, flies: bool) -> Tiles:
        """Give the places where a token of this size meets no wall, obstacle or water."""
        if (width, height, flies) not in self._places:
            barred = (
                self._under(self._obstacles | (0 if flies else self._water), width, height)
                | self._under(self._right_walls, width - 1, height)
                | self._under(self._lower_walls, width, height - 1)
            )
            inside = self.tiles_of(Box(0, 0, self._columns - width + 1, self._rows - height + 1))
            self._places[width, height, flies] = inside & ~barred
        return self._places[width, height, flies]

    def overlapping(self, boxes: Iterable[Box], width: int, height: int) -> Tiles:
        """Give the places where a token of this size would overlap one of some boxes."""
        return self._under(reduce(or_, map(self.tiles_of, boxes), 0), width, height)

    def _under(self, tiles: Tiles, width: int, height: int) -> Tiles:
        """Give the places from which a box of this size covers one of the tiles."""
        row = found = 0
        for x in range(width):
            row |= tiles >> x
        for y in range(height):
            found |= row >> (y * self._columns)
        return found

    def can_step(self, box: Box, step: Step, flies: bool) -> bool:
        """Say whether all that a step sweeps is clear, so that no corner is cut."""
        swept = self.places(box.width + abs(step[0]), box.height + abs(step[1]), flies)
        return self.has(swept, (box.x + min(0, step[0]), box.y + min(0, step[1])))

    def spread(
        self, start: Box, flies: bool, diagonal_cost: int, barred: Tiles = 0
    ) -> Iterator[tuple[int, Tiles]]:
        """List the places that a token can get to, cheapest first, by Dijkstra's method."""
        columns, width, height = self._columns, start.width, start.height
        level, upright = (
            self.places(width + 1, height, flies),
            self.places(width, height + 1, flies),
        )
        falling = self.places(width + 1, height + 1, flies)
        rising = falling << 1
        waiting, costs = {0: self.tiles_of(Box(*start.corner))}, [0]
        unseen = self.tiles_of(Box(0, 0, columns, self._rows)) & ~barred | waiting[0]
        while costs:
            cost = heappop(costs)
            if not (front := waiting.pop(cost) & unseen):
                continue
            unseen ^= front
            yield cost, front
            straight = (front & level) << 1 | (front >> 1) & level
            straight |= (front & upright) << columns | (front >> columns) & upright
            slanted = (front & falling) << (columns + 1) | (front >> (columns + 1)) & falling
            slanted |= (front & rising) << (columns - 1) | (front >> (columns - 1)) & rising
            for total, found in ((cost + PARTS, straight), (cost + diagonal_cost, slanted)):
                if total in waiting:
                    waiting[total] |= found
                elif found & unseen:
                    waiting[total] = found
                    heappush(costs, total)

    def is_open(self, box: Box) -> bool:
        """Say whether a box neither holds nor ends at anything solid."""
        return not self._solid & self.tiles_of(box)

    def is_bare(self, box: Box) -> bool:
        """Say whether a box is open, and holds no water either."""
        return not (self._solid | self._water) & self.tiles_of(box)

    def in_line(self, start: Tile, end: Tile) -> bool:
        """Say whether nothing solid lies between the centres of two tiles of the board.

        A line through a corner passes if it could slip by on either side.
        """
        plan, across, down = self._plan, abs(end[0] - start[0]), abs(end[1] - start[1])
        right = 1 if end[0] > start[0] else -1
        lower = self._span if end[1] > start[1] else -self._span
        here, last = ((2 * y + 1) * self._span + 2 * x + 1 for x, y in (start, end))

        def slips(first: int, second: int) -> bool:
            way = first, 2 * first, 2 * first + second
            return all(plan[here + each] not in SOLID for each in way)

        lead = across - down
        while plan[here] not in SOLID:
            if here == last:
                return True
            if lead:
                step, lead = (right, lead - 2 * down) if lead > 0 else (lower, lead + 2 * across)
                if plan[here + step] in SOLID:
                    break
            elif slips(right, lower) or slips(lower, right):
                step, lead = right + lower, 2 * (across - down)
            else:
                break
            here += 2 * step
        return False


@lru_cache(maxsize=8)
def floor_of(terrain: Terrain, columns: int, rows: int) -> Floor:
    """Give the floor of a board, which is worked out once."""
    return Floor(terrain, columns, rows)
