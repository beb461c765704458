"""Squares for areas, chosen so that exits are short and pass behind nothing."""

from collections.abc import Iterator, Mapping, Set
from itertools import count
from random import Random

from touban.kq.game.setup.passages import Cell, cells_between
from touban.kq.sheet import MAX_COORDINATE

_HORIZON = 3  # Areas that are more exits apart do not pull on each other.
_KEPT_IN_VIEW = 24  # The nearest of those within it, so that a hub costs no more than a room
_WORK = 500  # Areas placed over all attempts
_MOST_ATTEMPTS = 24
_HIDDEN = 6  # What an area in the way of an exit costs, beside the square of the exit's length


def lay_out(exits: Mapping[int, Set[int]], fixed: Mapping[int, Cell]) -> dict[int, Cell]:
    """Give every area a square of its own. `exits` lead both ways, and `fixed` areas stay put.

    The best of several attempts is kept, and the same input always gives the same layout.
    """
    if len(fixed) == len(exits):
        return dict(fixed)
    near = {area: _nearby(exits, area) for area in exits}
    attempts = range(max(1, min(_MOST_ATTEMPTS, _WORK // len(exits))))
    best: tuple[int, dict[int, Cell]] | None = None
    for attempt in attempts:
        cells = _grow(exits, near, fixed, Random(attempt))
        cost = _cost(exits, cells)
        if best is None or cost < best[0]:
            best = cost, cells
        if not cost:
            break
    assert best
    return best[1] if fixed else _upright(best[1])


def _nearby(exits: Mapping[int, Set[int]], start: int) -> list[tuple[int, int]]:
    """List the areas around one, nearest first, with the number of exits on the way to each."""
    steps, queue = {start: 0}, [start]
    for here in queue:
        if steps[here] == _HORIZON or len(steps) > _KEPT_IN_VIEW:
            break
        for there in sorted(exits[here] - steps.keys()):
            steps[there] = steps[here] + 1
            queue.append(there)
    return list(steps.items())[1 : _KEPT_IN_VIEW + 1]


def _grow(
    exits: Mapping[int, Set[int]],
    near: Mapping[int, list[tuple[int, int]]],
    fixed: Mapping[int, Cell],
    random: Random,
) -> dict[int, Cell]:
    """Place the areas one by one, always the one that those placed tie down the most."""
    cells, taken = dict(fixed), set(fixed.values())
    ties = {area: random.random() / 100 for area in exits if area not in fixed}

    def tie_down(placed: int) -> None:
        for area in exits[placed] & ties.keys():
            ties[area] += 10
        for area, steps in near[placed]:
            if area in ties:
                ties[area] += 1 / steps

    for area in fixed:
        tie_down(area)
    while ties:
        area = max(ties, key=ties.__getitem__)
        del ties[area]
        pulls = [(*cells[other], steps) for other, steps in near[area] if other in cells]
        anchors = [cells[other] for other in sorted(exits[area]) if other in cells]
        free = _free_around(anchors[:4] or [next(iter(cells.values()), (0, 0))], taken)
        cells[area] = min(free, key=lambda cell: _strain(cell, pulls) + random.random() / 100)
        taken.add(cells[area])
        tie_down(area)
    return cells


def _strain(cell: Cell, pulls: list[tuple[int, int, int]]) -> float:
    """Measure how far the distances on the grid differ from those through the exits."""
    strain = 0.0
    for x, y, steps in pulls:
        across, down = abs(cell[0] - x), abs(cell[1] - y)
        if steps == 1:
            strain += across * across + down * down - 1
        else:
            strain += (across + down - steps) ** 2 / steps**3
    return strain


def _free_around(anchors: list[Cell], taken: Set[Cell]) -> list[Cell]:
    rings = (
        sorted({cell for anchor in anchors for cell in _ring(anchor, radius)} - taken)
        for radius in count()
    )
    return next(filter(None, rings))


def _ring(centre: Cell, radius: int) -> Iterator[Cell]:
    for along in range(-radius, radius + 1):
        for dx, dy in ((along, -radius), (along, radius), (-radius, along), (radius, along)):
            cell = centre[0] + dx, centre[1] + dy
            if max(map(abs, cell)) <= MAX_COORDINATE:
                yield cell


def _cost(exits: Mapping[int, Set[int]], cells: Mapping[int, Cell]) -> int:
    """Add up what spoils a layout. It is 0 when every exit leads to the next square."""
    taken, cost = set(cells.values()), 0
    for area, others in exits.items():
        for other in others:
            (x, y), (to_x, to_y) = cells[area], cells[other]
            if area < other and (stretch := (x - to_x) ** 2 + (y - to_y) ** 2 - 1):
                cost += stretch + _HIDDEN * any(
                    cell in taken for cell in cells_between(cells[area], cells[other])
                )
    return cost


def _upright(cells: dict[int, Cell]) -> dict[int, Cell]:
    """Turn a layout to be wider than tall, with its corner at the origin."""
    xs, ys = zip(*cells.values(), strict=True)
    left, top = min(xs), min(ys)
    turn = -1 if max(ys) - top > max(xs) - left else 1
    turned = {area: (x - left, y - top)[::turn] for area, (x, y) in cells.items()}
    return {area: (x, y) for area, (x, y) in turned.items()}
