"""A board with its terrain: where a token fits, how it gets there, and what it can reach."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise, takewhile

from msgspec import Struct
from msgspec.structs import replace

from touban.grid.floor import STEPS, Floor, Tiles, floor_of
from touban.grid.ruler import PARTS, Length, Ruler
from touban.grid.terrain import BARE, Terrain
from touban.grid.tiles import Box, Step, Tile, straight_path

MAX_DETOUR = 400  # Tiles. A search gives up on a way that is any longer.
_OUTLOOKS_A_SIDE = 4  # A larger token is looked at from this many tiles of a side, and its ends.


class Walker(Struct, frozen=True):
    """A token about to move, and the tokens that it may not pass through."""

    box: Box
    blockers: tuple[Box, ...] = ()
    flies: bool = False

    def is_blocked_at(self, place: Box) -> bool:
        """Say whether a place overlaps a blocker."""
        return any(map(place.overlaps, self.blockers))


class Route(Struct, frozen=True):
    """Each place on a move, without its start. A `straight` one is measured from end to end."""

    start: Box
    places: list[Box]
    straight: bool = True

    @property
    def end(self) -> Box:
        return self.places[-1] if self.places else self.start

    def first(self, steps: int) -> "Route":
        """Cut the route short."""
        return Route(self.start, self.places[:steps], self.straight)


class Battlefield(Struct, frozen=True):
    """Answers path, cost and line of effect. With no terrain, no search is made for a clear way."""

    columns: int
    rows: int
    ruler: Ruler = Ruler()
    terrain: Terrain = BARE

    @property
    def board(self) -> Box:
        return Box(0, 0, self.columns, self.rows)

    @property
    def _floor(self) -> Floor:
        return floor_of(self.terrain, self.columns, self.rows)

    def fits(self, box: Box, *, flies: bool = False) -> bool:
        """Say whether a box is on the board and clear of walls, obstacles and water."""
        if not self.terrain:
            return self.board.contains(box)
        floor = self._floor
        return floor.has(floor.places(box.width, box.height, flies), box.corner)

    def is_open(self, area: Box) -> bool:
        """Say whether nothing in an area, or on its far edges, could break a line of effect."""
        return not self.terrain or self._floor.is_open(area)

    def in_line(self, origin: Box, target: Box) -> bool:
        """Say whether there is a line of effect from a tile of one box to a tile of the other."""
        return not self.terrain or self._joined(origin, target, None)

    def reaches(self, origin: Box, target: Box, metres: Length) -> bool:
        """Say whether a line of effect no longer than this joins two boxes."""
        return self.ruler.reaches(origin, target, metres) and (
            not self.terrain.lines or self._joined(origin, target, metres)
        )

    def in_fan(
        self, origin: Box, facing: Step, target: Box, metres: Length, *, sides: bool
    ) -> bool:
        """Whether part of the target is in reach and ahead; with `sides`, level counts as well."""

        def ahead(tile: Box) -> bool:
            across, down = origin.offset(tile)
            return across * facing[0] + down * facing[1] >= (0 if sides else 1)

        return self.ruler.reaches(origin, target, metres) and any(
            ahead(tile) and self.reaches(origin, tile, metres) for tile in target.tiles()
        )

    def _joined(self, origin: Box, target: Box, metres: Length | None) -> bool:
        floor, board = self._floor, self.board
        if floor.is_open(origin.spanning(target)):
            return True
        ends = _outlooks(target.within(board), origin)
        return any(
            floor.in_line(start, end)
            for start in _outlooks(origin.within(board), target)
            for end in ends
            if metres is None or self.ruler.reaches(Box(*start), Box(*end), metres)
        )

    def clear_part(self, walker: Walker, places: Sequence[Box]) -> list[Box]:
        """Give the start of a path, up to the first step that is blocked."""
        floor = self._floor if self.terrain else None

        def passes(pair: tuple[Box, Box]) -> bool:
            here, there = pair
            clear = not floor or floor.can_step(here, _step(here, there), walker.flies)
            return clear and not walker.is_blocked_at(there)

        return [there for _, there in takewhile(passes, pairwise((walker.box, *places)))]

    def route(self, walker: Walker, to: Tile) -> Route | None:
        """Find the shortest way to a place, if there is any. A clear straight one comes first."""
        goal = walker.box.at(to)
        if not self.fits(goal, flies=walker.flies):
            return None
        return self._straight(walker, goal) or self.route_into(walker, Box(*to), lambda _: True)

    def route_into(self, walker: Walker, area: Box, suits: Callable[[Box], bool]) -> Route | None:
        """Find the way of fewest or cheapest steps to a place that suits, its corner in an area."""
        floor, start = self._floor, walker.box
        wanted, fronts = floor.tiles_of(area), {}
        for cost, front in self._spread(walker):
            if cost > MAX_DETOUR * PARTS:
                break
            fronts[cost] = front
            if found := front & wanted:
                places = sorted(map(start.at, floor.each(found)), key=_nearness(start))
                if end := next(filter(suits, places), None):
                    return Route(start, self._trace(walker, fronts, cost, end), straight=False)
                if not (wanted := wanted ^ found):
                    break
        return None

    def cost(self, route: Route) -> Length:
        """Measure a route in metres."""
        stops = (route.start, route.end) if route.straight else (route.start, *route.places)
        return self.ruler.length(sum(self.ruler.parts(_step(*pair)) for pair in pairwise(stops)))

    def within(self, walker: Walker, metres: Length) -> Iterator[Box]:
        """List rows of the tiles that a token can cover with a move of at most so many metres."""
        floor, start = self._floor, walker.box
        most = metres * PARTS // self.ruler.tile_metres
        # A straight run is up to a twelfth shorter than its steps.
        slack = most // 11 if self.ruler.true_diagonals else 0
        near = beyond = 0
        for cost, front in takewhile(lambda each: each[0] <= most + slack, self._spread(walker)):
            near, beyond = (near | front, 0) if cost <= most else (near, beyond | front)
        for place in map(start.at, floor.each(beyond)):
            if self.ruler.parts(_step(start, place)) <= most and self._sees_way(walker, place):
                near |= floor.tiles_of(Box(*place.corner))
        return floor.runs(floor.covered(near, start.width, start.height))

    def _sees_way(self, walker: Walker, goal: Box) -> bool:
        """Say whether the straight way is clear. Bare ground spares the listing of its steps."""
        passed = walker.box.spanning(goal)
        bare = self._floor.is_bare(passed) and not walker.is_blocked_at(passed)
        return bare or self._straight(walker, goal) is not None

    def _straight(self, walker: Walker, goal: Box) -> Route | None:
        places, passed = straight_path(walker.box, goal.corner), walker.box.spanning(goal)
        near = replace(walker, blockers=tuple(filter(passed.overlaps, walker.blockers)))
        is_clear = not (near.blockers or self.terrain) or self.clear_part(near, places) == places
        return Route(walker.box, places) if is_clear else None

    def vacancies(self, wanted: Box, taken: Iterable[Box], *, flies: bool = False) -> Iterator[Box]:
        """List free places that do not overlap, nearest first, and those behind walls last."""
        floor, size = self._floor, (wanted.width, wanted.height)
        unseen, span = floor.places(*size, flies), 0
        free = unseen & ~floor.overlapping(taken, *size)
        while unseen & free:
            around = Box(wanted.x - span, wanted.y - span, 2 * span + 1, 2 * span + 1)
            if not (seeds := unseen & floor.tiles_of(around)):
                span += 1
                continue
            for _, front in floor.spread(self._lined_up(wanted, seeds)[0], flies, PARTS):
                unseen &= ~front
                for place in self._lined_up(wanted, front & free):
                    if floor.has(free, place.corner):
                        free &= ~floor.overlapping([place], *size)
                        yield place

    def places_beside(self, anchor: Box, wanted: Box, taken: Iterable[Box]) -> list[Box]:
        """List the free places that touch an anchor, the nearest to a wanted one first."""
        floor, size = self._floor, (wanted.width, wanted.height)
        ring = Box(anchor.x - size[0], anchor.y - size[1]).spanning(anchor.shifted((1, 1)))
        free = floor.places(*size, True) & ~floor.overlapping([anchor, *taken], *size)
        return self._lined_up(wanted, free & floor.tiles_of(ring))

    def _lined_up(self, wanted: Box, places: Tiles) -> list[Box]:
        """Sort places by their steps from a wanted one: up and down first, to make a column."""

        def remoteness(place: Box) -> tuple[int, ...]:
            across, down = _step(wanted, place)
            level = abs(across) > abs(down)
            ahead, aside = (across, down) if level else (down, across)
            return abs(ahead), abs(aside), aside, level, -ahead

        return sorted(map(wanted.at, self._floor.each(places)), key=remoteness)

    def _spread(self, walker: Walker) -> Iterator[tuple[int, Tiles]]:
        floor, box = self._floor, walker.box
        barred = floor.overlapping(walker.blockers, box.width, box.height)
        return floor.spread(box, walker.flies, self.ruler.parts((1, 1)), barred)

    def _trace(self, walker: Walker, fronts: dict[int, Tiles], cost: int, end: Box) -> list[Box]:
        """Follow a search back from its end. Of equal steps, it takes the one nearest the start."""
        floor, places, near = self._floor, [end], _nearness(walker.box)
        prices = [(step, self.ruler.parts(step)) for step in STEPS]
        while cost:
            here = places[-1]
            ways = {
                here.shifted(step): cost - price
                for step, price in prices
                if floor.has(fronts.get(cost - price, 0), (here.x + step[0], here.y + step[1]))
                and floor.can_step(here, step, walker.flies)
            }
            places.append(min(ways, key=near))
            cost = ways[places[-1]]
        return places[-2::-1]


def _step(start: Box, end: Box) -> Step:
    return end.x - start.x, end.y - start.y


def _nearness(origin: Box) -> Callable[[Box], int]:
    return lambda box: (box.x - origin.x) ** 2 + (box.y - origin.y) ** 2


def _outlooks(box: Box, other: Box) -> list[Tile]:
    """List the tiles of a box's rim that lines are drawn from, with those nearest the other."""
    if box.width <= 1 and box.height <= 1:
        return [box.corner] * (box.width * box.height)

    def along(start: int, length: int, towards: int) -> set[int]:
        last, stride = start + length - 1, -(-length // _OUTLOOKS_A_SIDE)
        return (
            {*range(start, last, stride), last, max(start, min(towards, last))} if length else set()
        )

    columns, rows = along(box.x, box.width, other.x), along(box.y, box.height, other.y)
    sides, ends = (box.x, box.x + box.width - 1), (box.y, box.y + box.height - 1)
    return [(x, y) for x in columns for y in rows if x in sides or y in ends]
