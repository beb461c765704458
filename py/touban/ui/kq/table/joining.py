"""Bringing players in, from codes, rows, saved characters or names, and what they start with."""

import re

from touban.errors import FieldError, InputError, ProblemsError
from touban.kq.build import Build
from touban.kq.effects import MAX_NAME
from touban.kq.game.commands.gm import AddPlayer
from touban.kq.game.commands.setup import Loot, PlacePlayers, SetKit
from touban.kq.game.setup.builds import admit_in_steps
from touban.kq.game.setup.stacks import (
    item_names,
    no_such_item,
    read_names,
    read_stack,
    write_names,
)
from touban.kq.settings import MAX_PLAYERS
from touban.kq.sheet import Sheet
from touban.kq.upkeep import new_character
from touban.progress import Progress, finish
from touban.saves.codes import holds_code
from touban.saves.kind import KIND_NAMES, name_of
from touban.saves.kinds.kq_character import KIND
from touban.text import LANGUAGES, Text, msg, translator
from touban.typed import excerpt, fold
from touban.ui.core.screen import Kept
from touban.ui.forms.form import LONGEST_SHOWN, Form
from touban.ui.gm.joining import Joining, adding, read_characters
from touban.ui.kq.table.action import ActionPanel
from touban.ui.kq.table.map.planning import fresh_seed
from touban.ui.kq.table.table import SavedGame

_BETWEEN_NAMES = re.compile(r"[\n\t,，、;；]")
_MOST_ASKED = 40  # Dice for talents that the GM is asked for at once
_KIT = msg("Everyone starts with")


class Newcomers(Joining[Sheet]):
    """With no `area` chosen, newcomers are spread at random. `notes` go with their preview."""

    area: Kept[int] = 0
    notes: Kept[tuple[Text, ...]] = ()
    _codes: Kept[str] = ""  # The text behind the preview, to which further codes are added

    def __init__(self, table: SavedGame, action: ActionPanel) -> None:
        super().__init__(table.app, KIND)
        self._table, self._action = table, action

    def offered(self, character: Sheet) -> bool:
        return all(each.name != character.character.name for each in self._table.game.players)

    def add(self, characters: list[Sheet], source: str = "") -> None:
        finish(self._seat(characters, [], trusted=True))

    def take(self, text: str) -> Progress[None]:
        """Text with neither a code nor the heading of a column of names is a list of names."""
        coded = holds_code(text)
        names = [] if coded else list(filter(None, map(str.strip, _BETWEEN_NAMES.split(text))))
        headings = {fold(translator(language)(msg("Name"))) for language in LANGUAGES}
        if not (coded or any(fold(name).strip('"') in headings for name in names[:MAX_PLAYERS])):
            yield from self._seat(self._blanks(names), [], trusted=True)
            return
        if coded and self._action.declared:
            text = f"{self._codes}\n{text}"
        incoming = yield from read_characters(self.app, text)
        sheets = [each.value for each in self.own(incoming)]
        odd = [
            msg(
                "“{name}” is left out. It is not a KQ character, but: {kind}.",
                name=name_of(each.kind.id, each.title),
                kind=KIND_NAMES[each.kind.id],
            )
            for each in incoming.documents
            if each.kind is not KIND
        ]
        # Rows are the GM's own work. Codes and files come from players.
        yield from self._seat(sheets, [*odd, *incoming.remarks], trusted=bool(incoming.batches))
        self._codes = text if coded and len(text) <= LONGEST_SHOWN else ""

    def kit(self) -> str:
        """Write the starting kit as it is typed."""
        stacks = (f"{each.name} ×{each.count}".removesuffix(" ×1") for each in self._table.game.kit)
        return write_names(stacks, self.app.translate)

    def on_area(self, form: Form) -> None:
        self.area = int(form.text())

    def on_kit(self, form: Form) -> None:
        game = self._table.game
        known = item_names(item.name for item in (*game.kit, *game.templates))
        kit = [Loot(*read_stack(each, known, _KIT)) for each in read_names(form.text("kit"), _KIT)]
        for each in kit:
            if fold(each.template) not in known:
                raise FieldError(_KIT, no_such_item(each.template))
        self._table.do(SetKit(tuple(kit)))
        self.app.tell(msg("Everyone has the kit, and later players will get it."))

    def on_place(self, _form: Form) -> None:
        self._table.do(PlacePlayers(fresh_seed()))
        self.app.tell(msg("Everyone has a new place."), msg("Undo"), "frame.undo")

    def _seat(self, sheets: list[Sheet], notes: list[Text], *, trusted: bool) -> Progress[None]:
        game = self._table.game
        area = self.area if any(each.id == self.area for each in game.areas) else 0
        for admission in admit_in_steps(game, sheets, fresh_seed(), area, trusted=trusted):
            yield len(admission.commands) / len(sheets)
        if sum(each.character.build.grade is None for each in sheets) > _MOST_ASKED:
            yield from self._table.dispatcher.rehearse(admission.commands, self.app.dice)
            notes = [msg("So many talents are left to the d5 that it was rolled here."), *notes]
        else:
            yield from self._table.dispatcher.rehearse(admission.commands)
        self.notes = (*admission.notes, *notes)
        if not admission.commands:
            raise ProblemsError(list(self.notes))
        names = [
            each.character.name if isinstance(each, AddPlayer) else game.player(each.player).name
            for each in admission.commands
        ]
        self._codes = ""
        self._action.propose(adding(names), *admission.commands)

    def _blanks(self, names: list[str]) -> list[Sheet]:
        if not 0 < len(names) <= MAX_PLAYERS:
            raise InputError(
                msg("Paste the players’ codes, or write up to {n} names.", n=MAX_PLAYERS)
            )
        for name in names:
            if len(name) > MAX_NAME:
                raise InputError(msg("“{name}” is too long for a name.", name=excerpt(name)))
        settings = self._table.game.settings
        return [Sheet(new_character(each, Build(), settings), settings=settings) for each in names]
