"""A page of named macros, whichever game they are from."""

from touban.d2.settings import Settings
from touban.macros.ccfolia import HOW_TO_PASTE, Piece, write_piece
from touban.macros.d2.grapple import roll20_mod
from touban.macros.packs import Group, Macro, Packer, as_text, foundry_installer
from touban.macros.scripts import foundry_document
from touban.progress import Progress, mapped
from touban.saves.files import file_name
from touban.text import Text, msg
from touban.ui.core.app import App
from touban.ui.core.screen import Screen
from touban.ui.d2.saved import open_settings
from touban.ui.forms.form import Form


class PackScreen(Screen):
    """Shows one owner's macros at a time. The files hold everyone's."""

    template = "macros/pack.html"
    back = "#/"

    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.reusable = True
        self._shown = 0
        self._packed: tuple[object, list[Macro]] = (None, [])

    def name(self) -> Text | str:
        raise NotImplementedError

    def owners(self) -> list[Text | str]:
        return [self.name()]

    def group(self, place: int) -> Group:
        raise NotImplementedError

    def piece(self, place: int) -> Piece:
        raise NotImplementedError

    def d2_settings(self) -> Settings:
        """There is one Mod script for both games, and its grapple check follows these."""
        return open_settings(self.app).value

    def title(self) -> Text:
        return msg("Macro pack: {name}", name=self.name())

    def view(self) -> dict[str, object]:
        return {"shown": self._place(), "macros": self._shown_macros()}

    def on_kind(self, form: Form) -> None:
        self.reusable = form.text() == "reusable"

    def on_owner(self, form: Form) -> None:
        self._shown = form.whole("value", msg("Macros of"), 0, len(self.owners()))

    def on_piece(self, _form: Form) -> None:
        piece = write_piece(self.piece(self._place()), self.app.translate, self.app.frame.private)
        self.app.copy(piece, HOW_TO_PASTE)

    def on_text_file(self, _form: Form) -> None:
        def text_file() -> Progress[str]:
            return as_text((yield from self._all_macros()), self.app.translate)

        self._download(text_file(), "txt", "text/plain")

    def on_mod(self, _form: Form) -> None:
        def mod() -> Progress[str]:
            macros = yield from self._all_macros()
            named = [(each.name, each.text) for each in macros if not each.refusal]
            private = self.app.frame.is_private("d2")
            return roll20_mod(self.d2_settings(), self.app.translate, private, named)

        self._download(mod(), "js", "text/javascript")

    def on_installer(self, _form: Form) -> None:
        def installer() -> Progress[str]:
            name, macros = self.app.translate(self.name()), (yield from self._all_macros())
            return (yield from foundry_installer(name, macros, self.app.translate))

        self._download(installer(), "json", "application/json")

    def on_document(self, form: Form) -> None:
        for macro in self._shown_macros():
            if macro.name == form.text():
                document = foundry_document(macro.name, macro.text, macro.is_script)
                self.app.host.download(file_name(macro.name), document.encode(), "application/json")

    def _place(self) -> int:
        """Another tab may have removed the owner who was shown."""
        return self._shown if self._shown < len(self.owners()) else 0

    def _packer(self) -> Packer:
        frame = self.app.frame
        return Packer(frame.platform, self.app.translate, frame.private, self.reusable)

    def _shown_macros(self) -> list[Macro]:
        if not self.owners():
            return []
        frame, group = self.app.frame, self.group(self._place())
        inputs = (group, frame.platform, frame.private, self.reusable, self.app.language)
        if inputs != self._packed[0]:
            self._packed = inputs, self._packer().pack(group)
        return self._packed[1]

    def _all_macros(self) -> Progress[list[Macro]]:
        packer, places = self._packer(), range(len(self.owners()))
        packs = yield from mapped(lambda place: packer.pack(self.group(place)), places)
        return [macro for pack in packs for macro in pack]

    def _download(self, writing: Progress[str], extension: str, media_type: str) -> None:
        def steps() -> Progress[None]:
            content = yield from writing
            name = file_name(self.app.translate(self.title()), extension)
            self.app.host.download(name, content.encode(), media_type)

        self.app.begin(msg("Writing the file"), steps())
