"""Codes between a player and the GM."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from touban.errors import InputError
from touban.kq.mechanics.describing import SECTION_MARK
from touban.kq.sheet import Sheet, for_gm
from touban.kq.solo.commands import KeepReports, SheetCommand, TakeUpdate
from touban.kq.solo.updating import OtherSheetError
from touban.link.kq.changes import changes
from touban.link.kq.pasted import take_pasted, with_words
from touban.link.kq.updates import holds_patch
from touban.saves.codes import holds_code, read_code, read_codes, write_code
from touban.saves.kind import KIND_NAMES
from touban.saves.kinds.kq_character import KIND
from touban.text import Text, msg
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Part
from touban.ui.forms.form import Form
from touban.ui.kq.saved import SheetDispatcher

if TYPE_CHECKING:
    from touban.link.tabletop.messages import ChatMessage


def read_sheet(text: str) -> Sheet:
    if holds_patch(text) and not holds_code(text):
        raise InputError(
            msg("This code only updates a sheet. Open that sheet, and paste it there.")
        )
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
    """A whole update under another name or game waits for a yes, as the text that held it."""

    doubtful: Kept[tuple[Text, str] | None] = None
    _changed: Kept[tuple[int, tuple[Text, ...]]] = (0, ())

    def __init__(self, app: App, dispatcher: SheetDispatcher) -> None:
        super().__init__(app)
        self._dispatcher = dispatcher

    @property
    def changed(self) -> tuple[Text, ...]:
        """What the update changed, until the sheet changes again."""
        revision, lines = self._changed
        return lines if revision == self._dispatcher.revision else ()

    def sections(self, report: str) -> list[tuple[str, list[str]]]:
        """Divide a report's words into titles, each with its lines."""
        sections: list[tuple[str, list[str]]] = [("", [])]
        for line in report.splitlines():
            if line.startswith(SECTION_MARK):
                sections.append((line.removeprefix(SECTION_MARK), []))
            else:
                sections[-1][1].append(line)
        return sections

    def paste(self, pasted: str) -> None:
        """Take a report, a code, or a whole chat of them."""
        self.doubtful = None
        text = self.app.with_earlier_parts(pasted)
        try:
            taken = take_pasted(self._dispatcher.state, text)
        except OtherSheetError as error:
            self.doubtful = error.reason, text
        else:
            self._take(taken.views, taken.reports)

    def hear_chat(self, messages: "Sequence[ChatMessage]") -> None:
        """Take the reports and updates that the GM has posted, and pass over all else."""
        for message in messages:
            if message.from_gm:
                doubtful = self.doubtful
                with suppress(InputError):
                    self.paste(message.text)
                # Only in a whisper can an update under another name be meant for this player.
                self.doubtful = (message.whispered and self.doubtful) or doubtful

    def on_paste(self, form: Form) -> None:
        self.paste(form.text("code"))

    def on_accept(self, _form: Form) -> None:
        if self.doubtful:
            text, self.doubtful = self.doubtful[1], None
            name = self._dispatcher.state.character.name
            view = max(
                read_sheets(text),
                key=lambda each: (each.place is not None, each.character.name == name, each.serial),
            )
            kept = self._dispatcher.state.reports
            self._take((view,), with_words(kept, text, view.character.name, updating=True))

    def on_decline(self, _form: Form) -> None:
        self.doubtful = None

    def _take(self, views: tuple[Sheet, ...], reports: tuple[str, ...]) -> None:
        before = self._dispatcher.state
        if not views and reports == before.reports:
            self.app.tell(msg("Your sheet has this already."))
            return
        commands: list[SheetCommand] = [*map(TakeUpdate, views), KeepReports(reports)]
        after = self._dispatcher.do(msg("Update from the GM"), *commands).state
        self._changed = self._dispatcher.revision, tuple(changes(before, after))
        notice = (
            msg("The game is over.") if after.over else msg("Updated to round {n}.", n=after.round)
        )
        if not views:
            self.app.tell(msg("The words are kept. They came with no code to change the sheet."))
        elif after.round > before.round and before.orders.steps and not after.over:
            self.app.tell(notice, msg("Clear the old steps"), "composer.clear")
        else:
            self.app.tell(notice, msg("Undo"), "frame.undo")
