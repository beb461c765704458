"""Where the areas that a player knows are drawn."""

from msgspec import Struct

from touban.kq.game.setup.passages import Passage, centre, passages
from touban.kq.sheet import KnownArea

CELL_WIDTH, CELL_HEIGHT = 112, 72


class KnownMapDrawing(Struct, frozen=True):
    width: int
    height: int
    centres: list[tuple[int, int]]
    passages: list[Passage]


def draw(areas: tuple[KnownArea, ...]) -> KnownMapDrawing:
    """Empty rows and columns are closed up, which keeps a sparse map readable on a phone."""
    columns, rows = sorted({area.x for area in areas}), sorted({area.y for area in areas})
    cells = [(columns.index(area.x), rows.index(area.y)) for area in areas]
    exits = ((cells[start], cells[end]) for start, area in enumerate(areas) for end in area.exits)
    return KnownMapDrawing(
        len(columns) * CELL_WIDTH,
        len(rows) * CELL_HEIGHT,
        [centre(cell, CELL_WIDTH, CELL_HEIGHT) for cell in cells],
        passages(exits, set(cells), CELL_WIDTH, CELL_HEIGHT),
    )
