"""The saved sheets, the example among them, and the door through which one changes."""

from typing import TypeAlias

from touban.kq.examples import example_sheet
from touban.kq.sheet import Sheet
from touban.kq.solo.commands import SheetCommand
from touban.kq.solo.perform import perform
from touban.saves.document import Document
from touban.saves.kinds.kq_character import KIND
from touban.saves.library import EXAMPLE_ID
from touban.text import Text
from touban.ui.core.app import App
from touban.ui.dispatch.dispatcher import Dispatcher, Engine

SHEETS_AT = "#/kq/sheet/"

SheetDispatcher: TypeAlias = Dispatcher[Sheet, SheetCommand, Text]

ENGINE: Engine[Sheet, SheetCommand, Text] = Engine(SheetCommand, perform)


def open_sheet(app: App, sheet_id: str) -> Document[Sheet, Text]:
    example = (lambda: example_sheet(app.translate)) if sheet_id == EXAMPLE_ID else None
    return app.library.open(KIND, sheet_id, example)
