"""Paths and lines of effect, against slow oracles that share no code with them."""

import heapq
import random
from fractions import Fraction
from itertools import pairwise, product

import pytest

from touban.grid.battlefield import Battlefield, Walker
from touban.grid.ruler import Ruler
from touban.grid.terrain import BARE, Feature
from touban.grid.tiles import Box

COLUMNS, ROWS = 9, 7
TILES = list(product(range(COLUMNS), range(ROWS)))


class Room:
    """Walls are pairs of tiles that they part."""

    def __init__(self, seed):
        self.random = chance = random.Random(seed)
        pairs = [((x, y), other) for x, y in TILES for other in ((x + 1, y), (x, y + 1))]
        self.walls = set(chance.sample(pairs, chance.choice((0, 6, 14, 30))))
        self.rocks, self.water = (set(chance.sample(TILES, chance.randrange(4))) for _ in "12")
        self.water -= self.rocks
        edges = [(a[0] + b[0] + 1, a[1] + b[1] + 1) for a, b in sorted(self.walls)]
        terrain = BARE.painted(Feature.WALL, edges[::2]).painted(Feature.DOOR, edges[1::2])
        for feature, tiles in ((Feature.OBSTACLE, self.rocks), (Feature.WATER, self.water)):
            terrain = terrain.painted(feature, [(2 * x + 1, 2 * y + 1) for x, y in tiles])
        self.field = Battlefield(COLUMNS, ROWS, Ruler(true_diagonals=bool(seed % 2)), terrain)

    def holds(self, tiles):
        parted = any(a in tiles and b in tiles for a, b in self.walls)
        return tiles <= set(TILES) - self.rocks - self.water and not parted

    def allows(self, walker, here, there):
        """A slanting step must be possible as two straight ones, either way round."""
        corners = [here, (here[0], there[1]), there, (there[0], here[1]), here]
        swept = (covered(walker.box, a) | covered(walker.box, b) for a, b in pairwise(corners))
        foes = {tile.corner for foe in walker.blockers for tile in foe.tiles()}
        return all(map(self.holds, swept)) and not foes & covered(walker.box, there)

    def costs(self, walker):
        slant = Fraction(141, 100) if self.field.ruler.true_diagonals else 1
        found, waiting = {}, [(0, walker.box.corner)]
        while waiting:
            cost, here = heapq.heappop(waiting)
            if here not in found:
                found[here] = cost
                for dx, dy in product((-1, 0, 1), repeat=2):
                    there = here[0] + dx, here[1] + dy
                    if there not in found and self.allows(walker, here, there):
                        heapq.heappush(waiting, (cost + (slant if dx and dy else 1), there))
        return found


def covered(box, corner):
    x, y = corner
    return set(product(range(x, x + box.width), range(y, y + box.height)))


@pytest.mark.parametrize("seed", range(60))
def test_a_route_is_the_shortest_way_that_the_token_fits_through(seed):
    room = Room(seed)
    size = Box(0, 0, *room.random.choice(((1, 1), (1, 1), (2, 2), (2, 1), (1, 3))))
    start = size.at(room.random.choice([t for t in TILES if room.holds(covered(size, t))]))
    foes = (Box(*room.random.choice(TILES), side, side) for side in (1, 1, 2))
    walker = Walker(start, tuple(foe for foe in foes if not foe.overlaps(start)))
    costs, field, within_four = room.costs(walker), room.field, set()
    for goal in TILES:
        route = field.route(walker, goal)
        assert (route is not None) == (goal in costs), goal
        if route:
            corners = [place.corner for place in (start, *route.places)]
            assert corners[-1] == goal
            for here, there in pairwise(corners):
                assert max(abs(here[0] - there[0]), abs(here[1] - there[1])) == 1
                assert room.allows(walker, here, there)
            expected = costs[goal]
            if route.straight and field.ruler.true_diagonals:
                expected = abs(complex(*goal) - complex(*start.corner))
            assert float(field.cost(route)) == pytest.approx(float(expected), abs=0.0099)
            if field.cost(route) <= 4:
                within_four |= covered(start, goal)
    assert {tile.corner for row in field.within(walker, 4) for tile in row.tiles()} == within_four


def crossed(start, end):
    """Sample a line for the tiles that it enters."""
    shares = (Fraction(2 * n + 1, 1920) for n in range(960))
    points = (
        tuple(int(a + Fraction(1, 2) + (b - a) * share) for a, b in zip(start, end, strict=True))
        for share in shares
    )
    return list(dict.fromkeys(points))


@pytest.mark.parametrize("seed", range(12))
def test_a_line_of_effect_crosses_nothing_solid_and_works_both_ways(seed):
    room = Room(seed)

    def joined(*tiles):
        parted = any(tuple(sorted(pair)) in room.walls for pair in pairwise(tiles))
        return not parted and not room.rocks.intersection(tiles)

    for _ in range(12):
        start, end = room.random.sample(TILES, 2)
        expected = all(
            joined(a, (a[0], b[1]), b) or joined(a, (b[0], a[1]), b)
            for a, b in pairwise(crossed(start, end))
        )
        assert room.field.in_line(Box(*start), Box(*end)) == expected
        assert room.field.in_line(Box(*end), Box(*start)) == expected


def test_a_large_token_reaches_only_from_a_tile_that_is_both_near_and_in_line():
    field = Battlefield(5, 4, terrain=BARE.painted(Feature.WALL, [(4, 1), (4, 3), (4, 5)]))
    giant, rat = Box(0, 0, 2, 4), Box(2, 1)
    assert not field.reaches(giant, rat, 1)
    assert field.reaches(giant, Box(2, 3), 1)
