"""The game's name, language, settings and item templates."""

from typing import ClassVar

from touban.errors import FieldError, InputError
from touban.kq.game.commands.gm import (
    EditTemplate,
    RemoveTemplate,
    RenameGame,
    SaveTemplates,
    SetLanguage,
    SetSettings,
)
from touban.kq.game.state import Game
from touban.kq.steps import numbered
from touban.text import LANGUAGES, Text, msg, msg_in
from touban.ui.forms.form import Form
from touban.ui.kq.editor import Editor
from touban.ui.kq.forms import NAME
from touban.ui.kq.table.table import Paged, SavedGame


class Setup(Paged):
    pages: ClassVar = {
        "settings": msg("Settings"),
        "items": msg_in("kq", "Items"),
        "attributes": msg_in("kq", "Attribute table"),
    }
    page = "settings"

    def __init__(self, table: SavedGame) -> None:
        super().__init__(table)
        self.editor = Editor(self.app, lambda: table.game, self._keep, "setup.editor", secrets=True)

    def on_rename(self, form: Form) -> None:
        name = NAME.read(RenameGame, form.text())
        if not name:
            raise FieldError(NAME.label, msg("write something here"))
        self._table.do(RenameGame(name))

    def on_language(self, form: Form) -> None:
        self._table.do(SetLanguage(form.choice("value", msg("Language"), LANGUAGES)))

    def _keep(self, edited: Game, title: Text) -> None:
        game = self._table.game
        if edited.settings != game.settings:
            self._table.do(SetSettings(edited.settings), title=title)
            return
        before = {item.id: item for item in numbered(game.templates)}
        after = {item.id: item for item in numbered(edited.templates)}
        new = tuple(item for item in after.values() if item.id not in before)
        for name in {item.name for item in new} & {item.name for item in game.templates}:
            raise InputError(msg("There is an item called {name} already.", name=name))
        self._table.do(
            *(RemoveTemplate(each) for each in before if each not in after),
            *(EditTemplate(item) for item in after.values() if before.get(item.id, item) != item),
            SaveTemplates(new),
            title=title,
        )
