"""Hands one document to someone else: as a file, a code for chat, or a link."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from touban.progress import Progress
from touban.saves.document import Document
from touban.saves.packed import PackedLog
from touban.saves.parts import MESSAGE_LENGTH
from touban.saves.pictures import named_in
from touban.text import msg
from touban.ui.core.screen import Part
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.ui.core.app import App


class Sharing(Part):
    """The writers are imported on use, which keeps them out of a sheet's start-up.

    `along` gives the documents that travel with this one, such as the table's settings.
    """

    copied = msg("Copied. Whoever gets this code pastes it under Saves.")

    def __init__(
        self,
        app: "App",
        document: Document[Any, Any],
        along: Callable[[], list[Document[Any, Any]]] = list,
    ) -> None:
        super().__init__(app)
        self.document = document
        self._along = along

    def on_export(self, _form: Form) -> None:
        documents = (self.document, *self._along())
        ids = [id for each in documents for id in named_in(each.body.data)]
        self.app.with_pictures(
            ids, lambda: self.app.begin(msg("Writing the file"), self._export(ids))
        )

    def _export(self, picture_ids: list[str]) -> Progress[None]:
        from touban.saves.files import file_name, write_saves

        kind, body = self.document.kind, self.document.body
        saves = [(body, (yield from PackedLog(kind).fill(self.document.lines())))]
        saves += ((each.body, PackedLog(each.kind)) for each in self._along())
        content = write_saves(saves, self.app.library.pictures.addresses(picture_ids))
        yield None
        name = file_name(kind.title(body.value) or kind.id)
        self.app.host.download(name, content, "application/json")
        self.app.tell(msg("Saved to “{name}” in your downloads.", name=name))

    def on_code(self, _form: Form) -> None:
        self.app.copy(self._code(), self.copied)

    def on_link(self, _form: Form) -> None:
        from touban.saves.codes import write_link

        code = self._code()
        link = write_link(self.app.host.hosted_at(), code)
        if not link:
            self.app.copy(code)
            return
        self.app.host.copy(link)  # A link works only whole.
        if len(link) <= MESSAGE_LENGTH:
            self.app.tell(msg("Copied."))
        else:
            notice = msg("Copied. This link is too long for Discord, but the code comes in parts.")
            self.app.tell(notice, msg("Copy share code"), "sharing.code")

    def _code(self) -> str:
        from touban.saves.codes import write_code

        documents = (self.document, *self._along())
        return "".join(write_code(each.kind, each.value) for each in documents)
