"""Bringing players in: from their codes, from rows, from saved characters, or by name."""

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
from touban.text import LANGUAGES, msg, translator
from touban.typed import excerpt, fold
from touban.ui.core.screen import Kept
from touban.ui.forms.form import Form
from touban.ui.gm.joining import Joining, adding
from touban.ui.kq.table.action import Action
from touban.ui.kq.table.table import Table

_BETWEEN_NAMES = re.compile(r"[\n\t,，、;；]")


def seated(sheet: Sheet, settings: Settings) -> Character:
    """Give a sheet's character, with this table's full HP and SP if they have not been played."""
    made = sheet.character
    unplayed = made == new_character(made.name, made.build, sheet.settings, made.talents)
    return new_character(made.name, made.build, settings, made.talents) if unplayed else made


class Newcomers(Joining[Sheet]):
    """With no `area` chosen, each newcomer starts in the emptiest one."""

    area: Kept[int] = 0

    def __init__(self, table: Table, action: Action) -> None:
        super().__init__(table.app, KIND)
        self._table, self._action = table, action

    def offered(self, character: Sheet) -> bool:
        return all(each.name != character.character.name for each in self._table.game.players)

    def add(self, characters: list[Sheet], source: str = "") -> None:
        game = self._table.game
        areas = [area.id for area in game.areas]
        starts = [self.area] if self.area in areas else areas
        crowd, commands = Counter(player.area for player in game.players), []
        for sheet in characters:
            area = min(starts, key=crowd.__getitem__)
            crowd[area] += 1
            commands.append(AddPlayer(seated(sheet, game.settings), area))
        self._action.propose(adding([each.character.name for each in commands]), *commands)

    def on_area(self, form: Form) -> None:
        self.area = int(form.text())

    def on_paste(self, form: Form) -> None:
        """Text with neither a code nor the heading of a column of names is a list of names."""
        text, settings = form.text("pasted"), self._table.game.settings
        names = list(filter(None, map(str.strip, _BETWEEN_NAMES.split(text))))
        headings = {fold(translator(language)(msg("Name"))) for language in LANGUAGES}
        if holds_code(text) or any(fold(name).strip('"') in headings for name in names):
            super().on_paste(form)
            return
        if not 0 < len(names) <= MAX_PLAYERS:
            raise InputError(
                msg("Paste the players’ codes, or write up to {n} names.", n=MAX_PLAYERS)
            )
        for name in names:
            if len(name) > MAX_NAME:
                raise InputError(msg("“{name}” is too long for a name.", name=excerpt(name)))
        self.add(
            [Sheet(new_character(each, Build(), settings), settings=settings) for each in names]
        )
