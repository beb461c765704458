"""Saving to files, and getting back what was deleted, overwritten or damaged."""

import time
from collections.abc import Callable
from typing import Any

from touban.progress import Progress
from touban.saves.document import Document
from touban.saves.files import Saved, file_name
from touban.saves.kind import KIND_NAMES, find_kind, name_of
from touban.saves.library import PREVIEW_ID
from touban.saves.packed import PackedLog
from touban.saves.storage import recovery
from touban.text import Text, msg, msg_n
from touban.typed import fold
from touban.ui.core.address import OPENS_AT
from touban.ui.core.app import App
from touban.ui.core.screen import Screen
from touban.ui.forms.form import Form
from touban.ui.saves.importer import Importer
from touban.ui.saves.items import ItemRows
from touban.ui.saves.lists import CharacterLists

PAGE_LENGTH = 20
_READING = msg("Reading")
_RESTORED = msg("The backup is restored. The version that it replaced is in the bin.")


def restore_preview(app: App, preview: Document[Any, Any]) -> None:
    """Restore the backup that is being looked at, and open the result."""

    def restore(id: str) -> Progress[None]:
        log = yield from PackedLog(preview.kind).fill(preview.lines())
        yield from recovery.restore_backup(app.library, Saved.whole(preview.body, log, id))
        app.go(OPENS_AT[preview.kind.id].format(id))
        app.tell(_RESTORED)

    if preview.backup_of:
        app.begin(_READING, restore(preview.backup_of))


class DataScreen(Screen):
    template = "saves/screen.html"
    imports_by_name = tuple(f"touban.saves.kinds.{id}" for id in KIND_NAMES)

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.importer = Importer(app)
        self.items = ItemRows(app, self.importer)
        self.lists = CharacterLists(app)
        self.shown = PAGE_LENGTH
        self.search = ""
        self.confirming = ""

    def title(self) -> Text:
        return msg("Saves")

    def view(self) -> dict[str, object]:
        library = self.app.library
        self.importer.follow_link(self.app.address.query.get("code"))
        binned = [(id, entry) for id in KIND_NAMES for entry in library.entries(id, binned=True)]
        return {
            "importer": self.importer,
            "kind_names": KIND_NAMES,
            "name_of": name_of,
            "counts": {id: library.count(id) for id in KIND_NAMES},
            "binned": sorted(binned, key=lambda pair: -pair[1].changed),
            "damaged": recovery.damaged(library),
        }

    def backups(self) -> list[recovery.Backup]:
        wanted = fold(self.search)
        return [each for each in recovery.backups(self.app.library) if wanted in fold(each.title)]

    def ago(self, moment: int) -> Text:
        minutes = max(0, int(self.app.library.shelf.clock()) - moment) // 60
        if minutes < 1:
            return msg("just now")
        if minutes < 120:
            return msg_n("{n} minute ago", "{n} minutes ago", minutes)
        if minutes < 48 * 60:
            return msg_n("{n} hour ago", "{n} hours ago", minutes // 60)
        return msg("on {date}", date=time.strftime("%Y-%m-%d %H:%M", time.localtime(moment)))

    def on_upload(self, form: Form) -> None:
        self.importer.on_upload(form)

    def on_pasted(self, form: Form) -> None:
        self.importer.on_paste(form)

    def on_keep_file(self, _form: Form) -> None:
        self.app.host.kept_file.choose()

    def on_resume_file(self, _form: Form) -> None:
        self.app.host.kept_file.resume()

    def on_stop_file(self, _form: Form) -> None:
        self.app.host.kept_file.stop()

    def on_restore_backup(self, form: Form) -> None:
        self._with_backup(form, self._restore)

    def on_preview_backup(self, form: Form) -> None:
        self._with_backup(form, self._preview)

    def _with_backup(self, form: Form, use: Callable[[Progress[Saved]], Progress[None]]) -> None:
        def arrive(reading: Progress[Saved]) -> None:
            with self.app.guarded():
                self.app.begin(_READING, use(reading))

        recovery.fetch_backup(self.app.library, form.text("key"), arrive)

    def _restore(self, reading: Progress[Saved]) -> Progress[None]:
        yield from recovery.restore_backup(self.app.library, (yield from reading))
        self.app.tell(_RESTORED)

    def _preview(self, reading: Progress[Saved]) -> Progress[None]:
        backup = yield from reading
        value = backup.body or backup.value
        self.app.library.preview(backup.kind, value, backup.log or (), backup.id)
        address = OPENS_AT[backup.kind.id].removesuffix("/{}")
        self.app.go(f"{address}/{PREVIEW_ID}")

    def on_restore(self, form: Form) -> None:
        self.app.library.restore(find_kind(form.text("kind")), form.text("id"))
        self.app.tell(msg("Brought back “{name}”.", name=form.text("name")))

    def on_download_damaged(self, _form: Form) -> None:
        content = recovery.write_damaged(self.app.library).encode()
        self.app.host.download(file_name("Touban damaged"), content, "application/json")

    def on_ask(self, form: Form) -> None:
        self.confirming = form.text()

    def on_empty_bin(self, _form: Form) -> None:
        self.app.stop_task()  # An import counts on the pictures that it found here.
        recovery.empty_bin(self.app.library)
        self.confirming = ""

    def on_erase_damaged(self, _form: Form) -> None:
        recovery.erase_damaged(self.app.library)
        self.confirming = ""

    def on_search(self, form: Form) -> None:
        self.search = form.text()

    def on_more(self, _form: Form) -> None:
        self.shown += PAGE_LENGTH
