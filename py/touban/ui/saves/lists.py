"""Lists of characters or items as files for a spreadsheet. The writers are imported on use."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from touban.progress import Progress, mapped
from touban.saves.files import file_name
from touban.saves.kind import find_kind
from touban.text import msg
from touban.ui.core.screen import Part
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.saves.rows.columns import Table
    from touban.ui.core.app import App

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


def download_rows(app: "App", table: "Table[Any]", values: Iterable[Any], form: Form) -> None:
    """Download a workbook if the form's `format` is `xlsx`, and otherwise CSV."""
    app.begin(_WRITING, _download(app, table, values, form))


def _download(app: "App", table: "Table[Any]", values: Iterable[Any], form: Form) -> Progress[None]:
    word = app.translate
    if form.text("format") == "xlsx":
        from touban.saves.rows.grids import load_openpyxl

        yield from load_openpyxl()
        from touban.saves.rows.workbooks import MEDIA_TYPE, write_workbook

        name = file_name(word(table.name), "xlsx")
        app.host.download(name, (yield from write_workbook(table, values, word)), MEDIA_TYPE)
    else:
        from touban.saves.rows.writing import write_rows

        name = file_name(word(table.name), "csv")
        app.host.download(name, (yield from write_rows(table, values, word)), "text/csv")
    app.tell(msg("Saved to “{name}” in your downloads.", name=name))
