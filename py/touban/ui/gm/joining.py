"""Bringing characters to a table: saved ones, and pasted codes, files or spreadsheet rows."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Generic

from touban.errors import InputError, ToubanError
from touban.progress import Progress
from touban.saves.kind import KIND_NAMES, Kind, Value
from touban.text import Text, msg
from touban.typed import fold
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Part
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.saves.files import Saved
    from touban.saves.incoming import Incoming

LISTED = 12


def saved_values(app: App, kind: Kind[Value, Any], search: str = "") -> Iterator[tuple[str, Value]]:
    """Yield the saves whose titles match, with their ids, latest first. Each opens in its turn."""
    wanted = fold(search)
    for entry in app.library.entries(kind):
        if not wanted or wanted in fold(entry.title):
            try:
                yield entry.id, app.library.open(kind, entry.id).value
            except ToubanError:
                # The list of saves says what is wrong with this one.
                continue


def read_characters(app: App, text: str, *, npcs: bool = False) -> "Progress[Incoming]":
    """Read pasted codes, rows or a file. With `npcs`, d2 rows that state no role are NPCs."""
    # Imported here, as it brings every reader with it.
    from touban.saves.incoming import read_text

    return read_text(app.with_earlier_parts(text), npcs=npcs)


def adding(names: Sequence[Text | str]) -> Text:
    """Name the step that adds these characters."""
    return msg("Add {names}", names=tuple(names[:LISTED]))


class Joining(Part, Generic[Value]):
    """Finds the characters of one kind that the GM means, for a game to `add` to its table."""

    search: Kept[str] = ""

    def __init__(self, app: App, kind: Kind[Value, Any]) -> None:
        super().__init__(app)
        self._kind = kind

    def add(self, characters: list[Value], source: str = "") -> None:
        """Send the commands that seat them. `source` is the id of the save that one came from."""
        raise NotImplementedError

    def take(self, text: str) -> Progress[None]:
        """Seat the characters in a pasted text."""
        raise NotImplementedError

    def offered(self, character: Value) -> bool:
        return True

    def own(self, incoming: "Incoming") -> list["Saved"]:
        """Pick the characters of this table's kind, of which there must be one."""
        if found := [each for each in incoming.documents if each.kind is self._kind]:
            return found
        wanted = KIND_NAMES[self._kind.id]
        raise InputError(msg("This holds nothing of the kind “{kind}”.", kind=wanted))

    def saved(self) -> tuple[list[tuple[str, Value]], bool]:
        """Give the first few saved characters that match the search, and whether more do."""
        matching = saved_values(self.app, self._kind, self.search)
        found = (each for each in matching if self.offered(each[1]))
        return list(islice(found, LISTED)), any(found)

    def on_search(self, form: Form) -> None:
        self.search = form.text()

    def on_saved(self, form: Form) -> None:
        self.add([self.app.library.open(self._kind, form.text("id")).value], form.text("id"))

    def on_paste(self, form: Form) -> None:
        self.take_text(form.text("pasted"))

    def take_text(self, text: str) -> None:
        self.app.read_pasted(text, self.take(text))
