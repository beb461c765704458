"""The macro pack of a KQ character."""

from touban.macros.ccfolia import Piece
from touban.macros.kq.pack import character_group
from touban.macros.packs import Group
from touban.saves.library import EXAMPLE_ID
from touban.ui.core.app import App
from touban.ui.kq.saved import open_sheet
from touban.ui.kq.sheet.piece import character_piece
from touban.ui.macros.pack import PackScreen


class SheetPackScreen(PackScreen):
    def __init__(self, app: App, sheet_id: str) -> None:
        super().__init__(app)
        self._sheet = open_sheet(app, sheet_id)
        self.back = "#/kq/example" if sheet_id == EXAMPLE_ID else f"#/kq/sheet/{sheet_id}"

    def name(self) -> str:
        return self._sheet.value.character.name or "KQ"

    def group(self, place: int) -> Group:
        return character_group(self._sheet.value)

    def piece(self, place: int) -> Piece:
        return character_piece(self._sheet.value)
