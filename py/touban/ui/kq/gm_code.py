"""Codes between a player and the GM."""

from msgspec.structs import replace

from touban.errors import InputError
from touban.kq.sheet import Sheet, for_gm
from touban.kq.solo.commands import TakeUpdate
from touban.saves.codes import read_code, read_codes, write_code
from touban.saves.kind import KIND_NAMES
from touban.saves.kinds.kq_character import KIND
from touban.text import msg
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Part
from touban.ui.forms.form import Form
from touban.ui.kq.saved import SheetDispatcher


def read_sheet(text: str) -> Sheet:
    kind, value = read_code(text)
    if not isinstance(value, Sheet):
        raise InputError(
            msg("This code is not a KQ character. It holds: {kind}.", kind=KIND_NAMES[kind.id])
        )
    return value


def read_sheets(text: str) -> list[Sheet]:
    """Every KQ character in a chat, which may hold other codes too."""
    sheets = [each.value for each in read_codes(text) if isinstance(each.value, Sheet)]
    return sheets or [read_sheet(text)]


def order_code(sheet: Sheet) -> str:
    """The console takes the steps and the standing orders from it."""
    return write_code(KIND, replace(for_gm(sheet), orders=sheet.orders))


def code_for_gm(sheet: Sheet) -> str:
    return write_code(KIND, for_gm(sheet))


class GmCode(Part):
    """An update that looks meant for another sheet, or is older, waits for a yes."""

    doubtful: Kept[Sheet | None] = None

    def __init__(self, app: App, dispatcher: SheetDispatcher) -> None:
        super().__init__(app)
        self._dispatcher = dispatcher

    def outgoing(self) -> str:
        return code_for_gm(self._dispatcher.state)

    def on_paste(self, form: Form) -> None:
        update = read_sheet(self.app.with_earlier_parts(form.text("code")))
        sheet = self._dispatcher.state
        fits = update.character.name == sheet.character.name and sheet.game in ("", update.game)
        if fits and update.round >= sheet.round:
            self._take(update)
        else:
            self.doubtful = update

    def on_accept(self, _form: Form) -> None:
        if self.doubtful:
            self._take(self.doubtful)

    def on_decline(self, _form: Form) -> None:
        self.doubtful = None

    def _take(self, update: Sheet) -> None:
        sheet = self._dispatcher.state
        self._dispatcher.do(msg("Update from the GM"), TakeUpdate(update))
        self.doubtful = None
        notice = msg("Updated to round {n}. Your notes and orders are kept.", n=update.round)
        if update.round > sheet.round and sheet.orders.steps:
            self.app.tell(notice, msg("Clear the old steps"), "composer.clear")
        else:
            self.app.tell(notice)
