"""Bringing players in: from their codes, from saved characters, or by name."""

import re
from collections import Counter

from touban.errors import InputError
from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.effects import MAX_NAME
from touban.kq.game.commands.gm import AddPlayer
from touban.kq.settings import MAX_PLAYERS, Settings
from touban.kq.sheet import Sheet
from touban.kq.upkeep import new_character
from touban.saves.codes import holds_code
from touban.saves.kinds.kq_character import KIND
from touban.saves.library import Entry
from touban.text import msg
from touban.typed import excerpt, fold
from touban.ui.core.screen import Part
from touban.ui.forms.form import Form
from touban.ui.kq.gm_code import read_sheets
from touban.ui.kq.table.action import Action, Declared
from touban.ui.kq.table.table import Table

_LISTED = 15
_BETWEEN_NAMES = re.compile(r"[\n\t,，、;；]")


def seated(sheet: Sheet, settings: Settings) -> Character:
    """A character who has not been played yet starts with this table's full HP and SP."""
    made = sheet.character
    unplayed = made == new_character(made.name, made.build, sheet.settings, made.talents)
    return new_character(made.name, made.build, settings, made.talents) if unplayed else made


class Joining(Part):
    """With no `area` chosen, each newcomer starts in the emptiest one."""

    def __init__(self, table: Table, action: Action) -> None:
        super().__init__(table.app)
        self.area = 0
        self.search = ""
        self._table, self._action = table, action

    def saved(self) -> list[Entry]:
        taken, wanted = {each.name for each in self._table.game.players}, fold(self.search)
        entries = (each for each in self.app.library.entries(KIND) if each.title not in taken)
        return [each for each in entries if not wanted or wanted in fold(each.title)][:_LISTED]

    def on_area(self, form: Form) -> None:
        self.area = int(form.text())

    def on_search(self, form: Form) -> None:
        self.search = form.text()

    def on_saved(self, form: Form) -> None:
        sheet = self.app.library.open(KIND, form.text("id")).value
        self._add([seated(sheet, self._table.game.settings)])

    def on_paste(self, form: Form) -> None:
        text, settings = form.text("pasted"), self._table.game.settings
        if holds_code(text):
            self._add([seated(sheet, settings) for sheet in read_sheets(text)])
            return
        names = list(filter(None, map(str.strip, _BETWEEN_NAMES.split(text))))
        if not 0 < len(names) <= MAX_PLAYERS:
            raise InputError(
                msg("Paste the players’ codes, or write up to {n} names.", n=MAX_PLAYERS)
            )
        for name in names:
            if len(name) > MAX_NAME:
                raise InputError(msg("“{name}” is too long for a name.", name=excerpt(name)))
        self._add([new_character(name, Build(), settings) for name in names])

    def _add(self, characters: list[Character]) -> None:
        game = self._table.game
        areas = [area.id for area in game.areas]
        starts = [self.area] if self.area in areas else areas
        crowd, commands = Counter(player.area for player in game.players), []
        for character in characters:
            area = min(starts, key=crowd.__getitem__)
            crowd[area] += 1
            commands.append(AddPlayer(character, area))
        title = msg("Add {names}", names=tuple(each.name for each in characters[:_LISTED]))
        self._action.begin(Declared(title, tuple(commands)))
