"""Lists of characters or items as files for a spreadsheet. The writers are imported on use."""

from collections.abc import Iterable
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, Any

from touban.progress import Progress, mapped
from touban.saves.files import file_name
from touban.saves.kind import find_kind
from touban.text import Text, msg
from touban.ui.core.screen import Part
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.saves.rows.columns import Table
    from touban.ui.core.app import App

_NAMED = 6
_WRITING = msg("Writing the file")


class CharacterLists(Part):
    def on_export(self, form: Form) -> None:
        self.app.begin(_WRITING, self._export(form))

    def _export(self, form: Form) -> Progress[None]:
        from touban.saves.rows.tables import CHARACTERS

        library = self.app.library
        kind = find_kind(form.choice("kind", msg("Characters"), CHARACTERS))
        entries = sorted(library.entries(kind), key=lambda entry: entry.title)
        values = yield from mapped(lambda entry: library.open(kind, entry.id).value, entries)
        yield from _download(self.app, CHARACTERS[kind.id], values, form)


def download_rows(
    app: "App", table: "Table[Any]", values: Iterable[Any], form: Form, lack: Text | None = None
) -> None:
    """Download a workbook if the form's `format` is `xlsx`, and otherwise CSV.

    `lack` says what was left out in making the values.
    """
    app.begin(_WRITING, _download(app, table, values, form, lack))


def first_few(names: Iterable[str]) -> tuple[str, ...]:
    """Give as many names as a notice has room for, and a mark if there are more."""
    first = tuple(islice(names, _NAMED + 1))
    return (*first[:_NAMED], "…") if first[_NAMED:] else first


def _download(
    app: "App", table: "Table[Any]", values: Iterable[Any], form: Form, lack: Text | None = None
) -> Progress[None]:
    from touban.saves.rows.grids import load_openpyxl
    from touban.saves.rows.writing import holds_all, write_rows

    word, values = app.translate, list(values)
    write, extension, media_type = write_rows, "csv", "text/csv"
    if form.text("format") == "xlsx":
        yield from load_openpyxl()
        from touban.saves.rows.workbooks import MEDIA_TYPE, write_workbook

        write, extension, media_type = write_workbook, "xlsx", MEDIA_TYPE
    whole = yield from mapped(partial(holds_all, table), values)
    name = file_name(word(table.name), extension)
    app.host.download(name, (yield from write(table, values, word)), media_type)
    parted = (table.spread(each) for each, held in zip(values, whole, strict=True) if not held)
    if names := first_few(table.columns[0].get(each) or "…" for each in parted):
        lack = msg(
            "Its rows hold only part of {names}: effects, techniques, packs, wounds and the like "
            "have no columns.",
            names=names,
        )
    if lack:
        notice = msg(
            "Saved to “{name}” in your downloads. {lack} A save file holds everything.",
            name=name,
            lack=lack,
        )
        app.tell(notice, msg("Save everything to a file"), "frame.save_everything")
    else:
        app.tell(msg("Saved to “{name}” in your downloads.", name=name))
