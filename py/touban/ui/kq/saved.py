"""The saved sheets, and the example among them."""

from typing import TYPE_CHECKING

from touban.kq.examples import example_sheet
from touban.kq.sheet import Sheet
from touban.saves.document import Document
from touban.saves.kinds.kq_character import KIND
from touban.text import Text

if TYPE_CHECKING:
    from touban.ui.core.app import App

EXAMPLE_ID = "example"
SHEETS_AT = "#/kq/sheet/"


def open_sheet(app: "App", sheet_id: str) -> Document[Sheet, Text]:
    example = (lambda: example_sheet(app.translate)) if sheet_id == EXAMPLE_ID else None
    return app.library.open(KIND, sheet_id, example)
