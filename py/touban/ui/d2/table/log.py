"""The fight's log, in entries that each begin with a round, a turn or a move."""

from msgspec import Struct

from touban.d2.fight.events import Event
from touban.d2.fight.public import public_lines
from touban.errors import InputError
from touban.macros.card import Card
from touban.saves.files import file_name
from touban.text import msg
from touban.ui.core.screen import Part
from touban.ui.d2.table.fight import HEADINGS, Fight
from touban.ui.forms.form import Form

_FIRST_LINES = 30
_MORE_LINES = 100


class Entry(Struct):
    """`number` is the place of its first line in the whole log."""

    number: int
    events: list[Event]


class Log(Part):
    def __init__(self, fight: Fight) -> None:
        super().__init__(fight.app)
        self.shown = _FIRST_LINES
        self._document = fight.document

    def entries(self) -> list[Entry]:
        """The latest first."""
        events = self._latest()
        entries: list[Entry] = []
        for number, event in enumerate(events, self._document.log_length - len(events)):
            if not entries or event.tone in HEADINGS:
                entries.append(Entry(number, []))
            entries[-1].events.append(event)
        return entries[::-1]

    def on_more(self, _form: Form) -> None:
        self.shown = len(self._latest()) + _MORE_LINES

    def on_copy(self, form: Form) -> None:
        entry = next(each for each in self.entries() if each.number == int(form.text()))
        self._copy(entry.events)

    def on_copy_shown(self, _form: Form) -> None:
        self._copy(self._latest())

    def on_download(self, _form: Form) -> None:
        document = self._document
        lines = (
            self.app.translate(event.text) + "\n" for event in document.log(document.log_length)
        )
        name = file_name(document.value.name or "Touban", "txt")
        self.app.host.download(name, "".join(lines).encode(), "text/plain")

    def _latest(self) -> list[Event]:
        """The last `shown` lines, and as many before them as complete the oldest entry."""
        document, asked = self._document, self.shown
        while True:
            events = document.log(asked)
            for start in range(len(events) - self.shown, -1, -1):
                if events[start].tone in HEADINGS:
                    return events[start:]
            if asked >= document.log_length:
                return events
            asked *= 2

    def _copy(self, events: list[Event]) -> None:
        """Copy what the players may know, as a message in which no name can pass for a roll."""
        lines = public_lines(events)
        if not lines:
            raise InputError(msg("Nothing here is for the players to know."))
        title, *notes = lines
        macro = self.app.frame.macro(Card(title, (), tuple(notes)))
        if macro.refusal:
            raise InputError(macro.refusal)
        self.app.copy(macro.text)
