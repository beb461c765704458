"""The map's editor, and the area in hand."""

from touban.kq.game.commands.gm import AddArea, EditArea, MoveArea
from touban.kq.game.state import Area, without
from touban.ui.core.screen import Kept
from touban.ui.forms.form import Form
from touban.ui.kq.forms import NAME
from touban.ui.kq.table.action import ActionPanel, Asked
from touban.ui.kq.table.table import SavedGame, TablePart


class Atlas(TablePart):
    """While `linking`, a click on an area opens or closes its exit to the chosen one."""

    chosen: Kept[int] = 0
    viewer: Kept[int] = 0
    linked_from: Kept[int] = 0

    def __init__(self, table: SavedGame, action: ActionPanel) -> None:
        super().__init__(table)
        self._action = action

    @property
    def area(self) -> Area | None:
        """The chosen area, or at first the player's, or else the newest."""
        areas, player = self._table.game.areas, self._table.player
        wanted = self.chosen or (player and player.area)
        return next((each for each in areas if each.id == wanted), next(reversed(areas), None))

    @property
    def linking(self) -> bool:
        return self.area is not None and self.area.id == self.linked_from

    def names(self) -> list[tuple[int, str]]:
        return [(area.id, area.name) for area in self._table.game.areas]

    def knowers(self, area: Area) -> tuple[str, ...]:
        return tuple(each.name for each in self._table.game.players if area.id in each.known)

    def pick(self, picked: int) -> None:
        area = self.area
        if not (self.linking and area and picked not in (0, area.id)):
            self.chosen, self.linked_from = picked, 0
            return
        exits = without(area.exits, picked) if picked in area.exits else (*area.exits, picked)
        self._table.do(EditArea(area.id, area.name, exits, area.description, area.spots, area.note))

    def on_add(self, form: Form) -> None:
        beside = self.area
        exits = (beside.id,) if beside else ()
        self._table.do(AddArea(NAME.read(AddArea, form.text("name")), exits))
        self.chosen = self._table.game.areas[-1].id
        self.app.host.focus("#new-area")

    def on_place(self, form: Form) -> None:
        """Begin an area on an empty square, joined to those that it touches."""
        x, y, areas = int(form.text("x")), int(form.text("y")), self._table.game.areas
        if all((area.x, area.y) != (x, y) for area in areas):
            beside = [str(area.id) for area in areas if abs(area.x - x) + abs(area.y - y) == 1]
            self._action.begin(Asked("AddArea", 0, {"exits": beside}, {"x": x, "y": y}))

    def on_drag(self, form: Form) -> None:
        area = self._table.game.area(int(form.text()))
        x, y = area.x + int(form.text("dx")), area.y + int(form.text("dy"))
        self._table.do(MoveArea(area.id, x, y))

    def on_link(self, _form: Form) -> None:
        self.linked_from = self.area.id if self.area and not self.linking else 0

    def on_viewer(self, form: Form) -> None:
        self.viewer = int(form.text())
