"""Importing: what arrived is shown first, and nothing saved is replaced unless the user says so."""

from bisect import bisect_right
from enum import StrEnum
from itertools import accumulate
from typing import Any

from touban.errors import InputError, ToubanError
from touban.progress import Progress
from touban.saves import importing
from touban.saves.document import Document
from touban.saves.files import Extras
from touban.saves.importing import Arrival
from touban.saves.incoming import Incoming, read_text, read_uploads
from touban.saves.kind import name_of
from touban.saves.library import Library
from touban.saves.limits import MAX_FILE_BYTES
from touban.text import Text, msg, msg_n
from touban.ui.core.address import OPENS_AT
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Part
from touban.ui.forms.form import LONGEST_SHOWN, Form, Upload


class Handling(StrEnum):
    ADD = "add"
    REPLACE = "replace"
    SKIP = "skip"


CHOICE_NAMES = {
    Handling.ADD: msg("Keep both"),
    Handling.REPLACE: msg("Replace mine"),
    Handling.SKIP: msg("Keep mine"),
}


class Importer(Part):
    pasted: Kept[str] = ""

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._forget()
        self._linked_code: str | None = None
        self.later: list[Upload] = []  # Files that wait for an import of their own

    def _forget(self) -> None:
        self.arrivals: list[Arrival] = []
        self.choices: list[Handling] = []
        self.items: list[Any] = []
        self.incoming = Incoming([])
        self.problems: list[Text] = []
        self.extras: list[Extras] = []
        self._brought: str | list[Upload] = ""

    @property
    def npcs(self) -> bool:
        """Whether d2 rows that state no role are NPCs. The Bestiary's link says so."""
        return self.app.address.query.get("role") == "npc"

    @property
    def new(self) -> list[Arrival]:
        return [arrival for arrival in self.arrivals if not arrival.rival]

    @property
    def clashes(self) -> list[tuple[int, Arrival]]:
        numbered = enumerate(self.arrivals)
        return [(place, each) for place, each in numbered if each.rival and not each.identical]

    @property
    def taken(self) -> int:
        return len(self.choices) - self.choices.count(Handling.SKIP)

    @staticmethod
    def options(arrival: Arrival | None = None) -> list[tuple[Handling, Text]]:
        """There is only ever one set of table settings, so both cannot be kept."""
        barred = {
            Handling.ADD: arrival and arrival.saved.kind.sole_id,
            Handling.REPLACE: arrival and arrival.obstacle,
        }
        return [(choice, name) for choice, name in CHOICE_NAMES.items() if not barred.get(choice)]

    def follow_link(self, code: str | None) -> None:
        if code != self._linked_code:
            self._linked_code = code
            if code is not None:
                self._read(code)

    def on_upload(self, form: Form) -> None:
        if form.uploads:
            self._take_files(form.uploads)

    def on_paste(self, form: Form) -> None:
        # Leaving the box sends its text again, which must not undo the choices made since.
        before, text = self.pasted, form.text()
        self.pasted = text if len(text) <= LONGEST_SHOWN else ""
        if text != before and text.strip():
            self._read(text)

    def on_read(self, _form: Form) -> None:
        self._read(self.pasted or self._brought)

    def on_role(self, form: Form) -> None:
        self.app.set_query(role="npc" if form.text() == "npc" else None)
        self._read(self._brought)

    def on_choose(self, form: Form) -> None:
        place = form.whole("place", msg("Import"), 0, len(self.arrivals) - 1)
        self._choose(place, form.choice("value", msg("Import"), Handling))

    def on_choose_all(self, form: Form) -> None:
        for place, _ in self.clashes:
            self._choose(place, form.choice("value", msg("Import"), Handling))

    def on_cancel(self, _form: Form) -> None:
        self.app.stop_task()
        self._close()

    def on_apply(self, _form: Form) -> None:
        self.app.begin(msg("Importing"), self._apply())

    def _bring_in(self, library: Library) -> Progress[Document[Any, Any] | None]:
        """Do what was chosen, and give the last document."""
        document, chosen = None, list(zip(self.arrivals, self.choices, strict=True))
        for extras in self.extras:
            yield from importing.add_extras(library, extras)
        for done, (arrival, choice) in enumerate(chosen, 1):
            if choice is Handling.REPLACE and arrival.rival:
                document = importing.replace(library, arrival.saved, arrival.rival)
            elif choice is Handling.ADD:
                document = importing.add(library, arrival.saved)
            yield done / len(chosen)
        return document

    def _apply(self) -> Progress[None]:
        taken = self.taken
        document = yield from self.app.library.all_or_nothing(self._bring_in)
        if self.extras:
            self.app.frame.follow_preferences()
        self.arrivals, self.choices, self.extras = [], [], []
        if self.finish() and document and taken == 1:
            kind, value = document.kind, document.value
            self.app.go(OPENS_AT[kind.id].format(document.id))
            self.app.tell(msg("Imported “{name}”.", name=name_of(kind.id, kind.title(value))))
        else:
            self.app.tell(msg_n("Imported {n} save.", "Imported {n} saves.", taken))

    def finish(self) -> bool:
        """Close the preview, unless a workbook has both characters and items and one is left."""
        if self.arrivals or self.items or self.extras:
            return False
        self._close()
        return not self.later

    def on_later(self, _form: Form) -> None:
        self._take_files(self.later)

    def _close(self) -> None:
        self._forget()
        self.pasted = ""
        self.app.set_query(code=None)

    def _take_files(self, uploads: list[Upload]) -> None:
        """Read as many files as one import may hold, and keep the rest for the next."""
        sizes = list(accumulate(len(each.content) for each in uploads))
        fitting = max(1, bisect_right(sizes, MAX_FILE_BYTES))
        self.later = uploads[fitting:]
        self._read(uploads[:fitting])

    def _read(self, brought: str | list[Upload]) -> None:
        self._forget()
        self._brought = brought
        self.app.begin(msg("Reading"), self._preview(brought))

    def _preview(self, brought: str | list[Upload]) -> Progress[None]:
        """A refusal stays on the screen, beside the text that has to be mended."""
        try:
            if isinstance(brought, str):
                reading = read_text(self.app.with_earlier_parts(brought), npcs=self.npcs)
            else:
                files = [(each.name, each.content) for each in brought]
                reading = read_uploads(files, npcs=self.npcs)
            yield from self._show((yield from reading))
        except ToubanError as error:
            self.problems = error.problems
            self.app.host.focus("#import-problems")

    def _show(self, incoming: Incoming) -> Progress[None]:
        if not (incoming.documents or incoming.items or incoming.extras):
            raise InputError(msg("There is nothing to import: it is empty."))
        self.arrivals = yield from importing.preview(self.app.library, incoming.documents)
        self.choices = [Handling.SKIP] * len(self.arrivals)
        self.incoming, self.items, self.extras = incoming, incoming.items, incoming.extras
        for place, arrival in enumerate(self.arrivals):
            if not arrival.identical:
                self._choose(place, Handling.ADD)
        self.app.host.focus("#arrivals")

    def _choose(self, place: int, choice: Handling) -> None:
        arrival = self.arrivals[place]
        possible = not arrival.rival or choice in dict(self.options(arrival))
        self.choices[place] = choice if possible else Handling.SKIP
