"""A screen that lists the saves of one kind, to open, make, duplicate and delete."""

from typing import Any, ClassVar, Generic

from touban.progress import Progress
from touban.saves.kind import Kind, Value, name_of
from touban.saves.packed import PackedLog
from touban.text import Text, msg
from touban.typed import fold
from touban.ui.core.app import App
from touban.ui.core.screen import Screen
from touban.ui.forms.form import Form

PAGE_LENGTH = 30


class Listing(Screen, Generic[Value]):
    """Its template extends `listing.html`. `opens_at` is the address that an id is added to."""

    kind: Kind[Value, Any]
    opens_at: ClassVar[str]

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.search = ""
        self.shown = PAGE_LENGTH

    def blank(self) -> Value:
        raise NotImplementedError

    def renamed(self, value: Value, name: str) -> Value:
        raise NotImplementedError

    def view(self) -> dict[str, object]:
        entries = self.app.library.entries(self.kind)
        wanted = fold(self.search)
        matches = [entry for entry in entries if not wanted or wanted in fold(entry.title)]
        return {
            "saved": len(entries),
            "rows": [
                (each.id, name_of(self.kind.id, each.title)) for each in matches[: self.shown]
            ],
            "hidden": max(0, len(matches) - self.shown),
        }

    def start(self, value: Value) -> None:
        """Save something new, and open it."""
        self.app.go(self.opens_at + self.app.library.create(self.kind, value).id)

    def on_new(self, _form: Form) -> None:
        self.start(self.blank())
        self.app.host.focus("main [name=name]")

    def on_duplicate(self, form: Form) -> None:
        self.app.begin(msg("Duplicate"), self._duplicate(form.text("id")))

    def _duplicate(self, document_id: str) -> Progress[None]:
        yield from self.app.library.prepare(self.kind, document_id)
        original = self.app.library.open(self.kind, document_id)
        # Cut, so that the copy of a name at its length limit still fits.
        name = self.app.translate(msg("{name} (copy)", name=self.kind.title(original.value)[:40]))
        log = yield from PackedLog(self.kind).fill(original.lines())
        copy = original.body.changed(self.renamed(original.value, name))
        self.app.library.create(self.kind, copy, log)
        self.app.tell(msg("Made “{name}”.", name=name))

    def on_delete(self, form: Form) -> None:
        name = self._name(form.text("id"))
        self.app.library.delete(self.kind, form.text("id"))
        self.app.tell(msg("Deleted “{name}”.", name=name), msg("Undo"), "restore", form.text("id"))

    def on_restore(self, form: Form) -> None:
        self.app.library.restore(self.kind, form.text())
        self.app.tell(msg("Brought back “{name}”.", name=self._name(form.text())))

    def on_search(self, form: Form) -> None:
        self.search, self.shown = form.text(), PAGE_LENGTH

    def on_more(self, _form: Form) -> None:
        self.shown += PAGE_LENGTH

    def _name(self, document_id: str) -> Text | str:
        entries = self.app.library.entries(self.kind)
        return name_of(self.kind.id, next((e.title for e in entries if e.id == document_id), ""))
