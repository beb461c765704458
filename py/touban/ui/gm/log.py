"""A table's log on screen: the latest entries, with more, copy and download."""

from collections.abc import Iterable
from typing import Any, ClassVar, Generic

from msgspec import Struct

from touban.dice.rolls import Event
from touban.errors import RuleError
from touban.progress import Progress
from touban.saves.document import Document
from touban.saves.files import file_name
from touban.text import msg
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Part
from touban.ui.forms.form import Form


class LogEntry(Struct, Generic[Event]):
    """Events that are shown together. `number` is the place of the first in the whole log."""

    number: int
    events: list[Event]


class Log(Part, Generic[Event]):
    """A game says how its events are `written`, and which of them `opens_entry`."""

    first_page: ClassVar[int]
    later_page: ClassVar[int]
    shown: Kept[int]

    def __init__(self, app: App, document: Document[Any, Event]) -> None:
        super().__init__(app)
        self.shown = self.first_page
        self._document = document

    def written(self, events: Iterable[Event]) -> Iterable[str]:
        """Word events in full, as lines of plain text."""
        raise NotImplementedError

    def opens_entry(self, event: Event) -> bool:
        return True

    def copy(self, events: list[Event]) -> None:
        self.app.copy("\n".join(self.written(events)))

    @property
    def lengthened(self) -> bool:
        return self.shown > self.first_page

    def entries(self) -> list[LogEntry[Event]]:
        """Group the events that are shown, oldest first."""
        events = self._latest()
        entries: list[LogEntry[Event]] = []
        for number, event in enumerate(events, self._document.log_length - len(events)):
            if not entries or self.opens_entry(event):
                entries.append(LogEntry(number, []))
            entries[-1].events.append(event)
        return entries

    def on_more(self, _form: Form) -> None:
        self.shown = len(self._latest()) + self.later_page

    def on_less(self, _form: Form) -> None:
        self.shown = self.first_page

    def on_copy(self, form: Form) -> None:
        entry = next((each for each in self.entries() if str(each.number) == form.text()), None)
        if entry is None:
            raise RuleError(msg("That entry is no longer in the log."))
        self.copy(entry.events)

    def on_copy_shown(self, _form: Form) -> None:
        self.copy(self._latest())

    def on_download(self, _form: Form) -> None:
        self.app.begin(msg("Writing the file"), self._download())

    def _download(self) -> Progress[None]:
        document, lines = self._document, []
        for line in self.written(document.events()):
            lines.append(f"{line}\n")
            yield None
        name = file_name(document.kind.title(document.value) or "Touban", "txt")
        self.app.host.download(name, "".join(lines).encode(), "text/plain")

    def _latest(self) -> list[Event]:
        """Read the last `shown` events, and as many before them as complete the oldest entry."""
        document, asked = self._document, self.shown
        while True:
            events = document.log(asked)
            for start in range(len(events) - self.shown, -1, -1):
                if self.opens_entry(events[start]):
                    return events[start:]
            if asked >= document.log_length:
                return events
            asked *= 2
