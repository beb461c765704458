"""The game's name, language, settings and item templates."""

from collections import Counter
from typing import ClassVar

from touban.errors import FieldError, InputError
from touban.kq.game.commands.gm import (
    RemoveTemplate,
    RenameGame,
    SaveTemplates,
    SetLanguage,
    SetSettings,
)
from touban.kq.game.state import Game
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
        names = [item.name for item in edited.templates]
        for name, count in Counter(names).items():
            if count > 1:
                raise InputError(msg("There is an item called {name} already.", name=name))
        # From the first renamed row on, all are saved anew, so that the rows keep their order.
        before = [item.name for item in game.templates]
        first = next((at for at, name in enumerate(before) if [name] != names[at : at + 1]), None)
        moved = [] if first is None else before[first:]
        self._table.do(*map(RemoveTemplate, moved), SaveTemplates(edited.templates), title=title)
