"""KQ items as rows: into and out of a game's item list or a character's pack."""

from typing import TYPE_CHECKING, Any

from touban.saves.document import Document
from touban.saves.kind import find_kind, name_of
from touban.text import Text, msg, msg_n
from touban.ui.core.address import OPENS_AT
from touban.ui.core.screen import Part
from touban.ui.dispatch.dispatcher import Dispatcher
from touban.ui.forms.form import Form
from touban.ui.saves.importer import Importer
from touban.ui.saves.lists import download_rows

if TYPE_CHECKING:
    from touban.ui.core.app import App


class ItemRows(Part):
    def __init__(self, app: "App", importer: Importer) -> None:
        super().__init__(app)
        self._importer = importer

    def holders(self) -> dict[str, Text]:
        """By `kind/id`."""
        games, sheets = map(self._names, ("kq_game", "kq_character"))
        return {key: msg("Item list of {name}", name=name) for key, name in games.items()} | {
            key: msg("Pack of {name}", name=name) for key, name in sheets.items()
        }

    def on_add(self, form: Form) -> None:
        from touban.kq.game.commands.gm import SaveTemplates
        from touban.kq.sheet import Sheet
        from touban.kq.solo.commands import Rewrite
        from touban.saves.rows.holders import as_templates, with_items
        from touban.ui.kq import saved
        from touban.ui.kq.table import table

        document, rows = self._holder(form), self._importer.items
        label = msg_n("Import {n} item", "Import {n} items", len(rows))
        if isinstance(holder := document.value, Sheet):
            Dispatcher(document, saved.ENGINE).do(label, Rewrite(with_items(holder, rows)))
        else:
            Dispatcher(document, table.ENGINE).do(label, SaveTemplates(as_templates(holder, rows)))
        self._importer.items = []
        if self._importer.finish():
            self.app.go(OPENS_AT[document.kind.id].format(document.id))
        self.app.tell(msg_n("Imported {n} item.", "Imported {n} items.", len(rows)))

    def on_export(self, form: Form) -> None:
        from touban.saves.rows.holders import items_of
        from touban.saves.rows.kq import ITEMS

        items = items_of(self._holder(form).value) if form.text("holder") else ()
        download_rows(self.app, ITEMS, items, form)

    def _names(self, kind_id: str) -> dict[str, Text | str]:
        entries = self.app.library.entries(kind_id)
        return {f"{kind_id}/{each.id}": name_of(kind_id, each.title) for each in entries}

    def _holder(self, form: Form) -> Document[Any, Any]:
        kind_id, id = form.choice("holder", msg("KQ items"), self.holders()).split("/")
        return self.app.library.open(find_kind(kind_id), id)
