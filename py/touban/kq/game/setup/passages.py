"""The lines that stand for exits on a drawn map, the GM's or a player's."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from typing import TypeAlias

from msgspec import Struct

Cell: TypeAlias = tuple[int, int]

_LANES = (0, -5, 5)  # From the middle of the gap between two rows or columns
COLOURS = 4


class Passage(Struct, frozen=True):
    """`path` is SVG path data. A detour has a `colour`, from 1, unlike those beside it."""

    path: str
    colour: int = 0


def centre(cell: Cell, width: int, height: int) -> Cell:
    """Give the middle of a cell, on a drawing whose cells have this size."""
    return cell[0] * width + width // 2, cell[1] * height + height // 2


def cells_between(start: Cell, end: Cell) -> Iterator[Cell]:
    """Yield the squares through which a straight line passes, without its ends."""
    across, down = end[0] - start[0], end[1] - start[1]
    steps = max(abs(across), abs(down))
    for step in range(1, steps):
        x, y = across * step, down * step
        # Between two squares, the line may be hidden by either.
        yield start[0] + x // steps, start[1] + y // steps
        yield start[0] - -x // steps, start[1] - -y // steps


def passages(
    exits: Iterable[tuple[Cell, Cell]], taken: Set[Cell], width: int, height: int
) -> list[Passage]:
    """Draw each exit straight, or through the gaps between the squares if an area is in its way."""
    straight: list[str] = []
    detours: list[Passage] = []
    lanes = _Lanes()
    for start, end in sorted({(min(pair), max(pair)) for pair in exits}):
        if taken.isdisjoint(cells_between(start, end)):
            straight.append(_path([centre(cell, width, height) for cell in (start, end)]))
        else:
            colour = len(detours) % COLOURS + 1
            detours.append(Passage(_path(_detour(start, end, (width, height), lanes)), colour))
    return [Passage("".join(straight)), *detours]


class _Lanes:
    """Keeps the detours that share a gap apart. A gap is an axis and the line that it lies on."""

    def __init__(self) -> None:
        self._runs: defaultdict[Cell, list[tuple[int, int]]] = defaultdict(list)

    def crowding(self, gap: Cell, ends: tuple[int, int]) -> int:
        return sum(low <= max(ends) and min(ends) <= high for low, high in self._runs[gap][-12:])

    def take(self, gap: Cell, ends: tuple[int, int]) -> int:
        lane = _LANES[self.crowding(gap, ends) % len(_LANES)]
        self._runs[gap].append((min(ends), max(ends)))
        return lane


def _detour(start: Cell, end: Cell, size: Cell, lanes: _Lanes) -> list[Cell]:
    """List the corners of a way that leaves by the side of an area, and follows the gaps."""
    # Worked out along the longer axis, which is called x here.
    axis = int(abs(end[1] - start[1]) > abs(end[0] - start[0]))
    (x, y), (to_x, to_y) = sorted((cell[axis], cell[1 - axis]) for cell in (start, end))
    width, height = size[axis], size[1 - axis]
    sides = (y, y + 1) if to_y == y else (y + (to_y > y),)
    side = min(sides, key=lambda each: lanes.crowding((axis, each), (x, to_x)))
    lane = lanes.take((axis, side), (x, to_x))
    gap, aside = side * height + lane, min(width, height) // 5 + lane
    (out, level), (into, middle) = (centre(cell, width, height) for cell in ((x, y), (to_x, to_y)))
    corners = [(out + aside, level), (out + aside, gap)]
    if side in (to_y, to_y + 1):
        corners += [(into - aside, gap), (into - aside, middle)]
    else:
        lane = lanes.take((1 - axis, to_x), (y, to_y))
        cross, door = to_x * width + lane, middle + (height // 6) * (1 if to_y < y else -1)
        corners += [(cross, gap), (cross, door), (into, door)]
    return [(corner[axis], corner[1 - axis]) for corner in corners]


def _path(corners: list[Cell]) -> str:
    return "M" + "L".join(f"{x} {y}" for x, y in corners)
