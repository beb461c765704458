"""Painting the map by pointer or keyboard, and opening its doors."""

from touban.d2.fight.commands import Paint, SetDoor
from touban.grid.strokes import TILE, Point, spots_of
from touban.grid.terrain import ON_EDGES, Feature
from touban.text import msg, msg_in
from touban.ui.core.screen import Kept
from touban.ui.d2.table.fight import FightPart
from touban.ui.forms.form import Form

BRUSHES = {
    "wall": (Feature.WALL, msg_in("brush", "Wall")),
    "door": (Feature.DOOR, msg_in("brush", "Door")),
    "obstacle": (Feature.OBSTACLE, msg_in("brush", "Obstacle")),
    "water": (Feature.WATER, msg_in("brush", "Water")),
    "planks": (Feature.PLANKS, msg_in("brush", "Planks")),
    "eraser": (Feature.NOTHING, msg_in("brush", "Eraser")),
}


class Painting(FightPart):
    """With no `brush`, the grid moves tokens. `trail` is a stroke that the keyboard has begun."""

    brushes = tuple((name, label) for name, (_, label) in BRUSHES.items())

    brush: Kept[str] = ""
    trail: Kept[tuple[Point, ...]] = ()
    _cursor: Kept[Point] = (0, 0)

    @property
    def cursor(self) -> Point:
        """Where the keyboard paints: a corner, a tile's centre or, for the eraser, any half."""
        x, y = self._on_board(self._cursor)
        inset = 0 if self._feature in (*ON_EDGES, Feature.NOTHING) else TILE // 2
        x, y = self._on_board((x, y), inset)
        return x - x % self._stride + inset, y - y % self._stride + inset

    @property
    def _feature(self) -> Feature:
        return BRUSHES[self.brush or "wall"][0]

    @property
    def _stride(self) -> int:
        return TILE // 2 if self._feature is Feature.NOTHING else TILE

    def on_brush(self, form: Form) -> None:
        self.brush, self.trail = form.choice("value", msg("Paint"), ("", *BRUSHES)), ()

    def on_stroke(self, form: Form) -> None:
        numbers = list(map(int, form.text("points").split()))
        self._paint(list(zip(numbers[::2], numbers[1::2], strict=True)))

    def on_nudge(self, form: Form) -> None:
        (x, y), stride = self.cursor, self._stride
        self._cursor = x + stride * int(form.text("dx")), y + stride * int(form.text("dy"))
        if self.trail:
            self.trail += (self.cursor,)

    def on_press(self, _form: Form) -> None:
        """Begin a stroke at the cursor, or end the one that is begun."""
        if self.trail:
            self._paint(list(self.trail))
        else:
            self.trail = (self.cursor,)

    def on_door(self, form: Form) -> None:
        spot, opens = (int(form.text("x")), int(form.text("y"))), form.flag()
        self.fight.do(
            SetDoor(spot, opens), msg("Open the door") if opens else msg("Close the door")
        )

    def _paint(self, stroke: list[Point]) -> None:
        feature, self.trail = self._feature, ()
        points = [self._on_board(point, 0 if feature in ON_EDGES else 1) for point in stroke]
        if spots := spots_of(points, feature, self.encounter.terrain):
            label = msg("Erase") if feature is Feature.NOTHING else msg("Paint")
            self.fight.do(Paint(feature, tuple(spots)), label)

    def _on_board(self, point: Point, inset: int = 0) -> Point:
        encounter = self.encounter
        right, bottom = TILE * encounter.columns - inset, TILE * encounter.rows - inset
        return max(0, min(point[0], right)), max(0, min(point[1], bottom))
