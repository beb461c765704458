"""The chosen player: what is open to them, and the GM's ways to change them."""

from collections.abc import Iterator
from typing import ClassVar

from touban.errors import InputError, RuleError
from touban.kq.character import Character
from touban.kq.game.combat.tactics import row_heading, row_name
from touban.kq.game.commands.choices import Asking, unwary
from touban.kq.game.commands.gm import ChangeCharacter, GrantBuff, GrantTalent, SetCharacter
from touban.kq.game.draft import Draft
from touban.kq.game.perform import label, obstacle
from touban.kq.game.registry import ROWS
from touban.kq.game.setup.builds import seated
from touban.kq.game.state import NO_PLAYER, ROW_COUNT, Fight, Fighter, Player
from touban.kq.skills import GM_WRITTEN, SKILLS
from touban.text import Text, msg, msg_in
from touban.ui.core.screen import Kept
from touban.ui.forms.form import Form
from touban.ui.kq.editor import Editor
from touban.ui.kq.sheet.gm_code import read_sheet
from touban.ui.kq.table.action import ActionPanel
from touban.ui.kq.table.table import Paged, SavedGame
from touban.ui.kq.vitals import read_vital

_NOTHING_GRANTED = Character("")


class PlayerPanel(Paged):
    pages: ClassVar = {
        "act": msg_in("kq", "Actions"),
        "overrule": msg_in("kq", "Overrule"),
        "grant": msg_in("kq", "Grant"),
        "edit": msg_in("kq", "Sheet"),
    }
    gm_written = tuple(SKILLS[each].name for each in GM_WRITTEN)
    # Talents and effects are written on a blank character for each player, until they are granted.
    _gifts: Kept[dict[int, Character]]

    def __init__(self, table: SavedGame, action: ActionPanel) -> None:
        super().__init__(table)
        self.page = "act"
        # A path starts with the player's id, so that no edit lands on whoever is chosen next.
        self.editor = Editor(
            self.app, lambda: (self.player,), self._edit, "opened.editor", secrets=True
        )
        self._gifts = {}
        self.giver = Editor(
            self.app, lambda: self.gifts, self._prepare, "opened.giver", secrets=True
        )
        self._action = action

    @property
    def player(self) -> Player:
        player = self._table.player
        if player is None:
            raise RuleError(NO_PLAYER)
        return player

    @property
    def gifts(self) -> Character:
        return self._gifts.get(self.player.id, _NOTHING_GRANTED)

    def openings(self) -> Iterator[tuple[Player, str, Text]]:
        """List who may answer what has just happened around the player, and with what."""
        draft, player = Draft(self._table.game), self.player
        if not obstacle(draft, ROWS["LetPass"], player.id):
            yield player, "LetPass", ROWS["LetPass"].label
        for other in draft.players.values():
            for name, near in (
                (
                    "Ambush",
                    player.id in other.sees and player.id in unwary(Asking(draft, other.id)),
                ),
                ("Assist", other.area == player.area and other.mates),
                ("Pursue", other.quarry == player.id),
            ):
                if near and other is not player and not obstacle(draft, ROWS[name], other.id):
                    yield other, name, ROWS[name].label

    def rows(self, fight: Fight) -> list[dict[Text, list[Fighter]]]:
        """Group each row's fighters under headings, as the player sees them."""
        side = fight.fighter(self.player.id).side
        party = Draft(self._table.game).party(self.player.id)
        rows: list[dict[Text, list[Fighter]]] = [{} for _ in range(ROW_COUNT)]
        for each in sorted(fight.fighters, key=lambda each: each.player not in party):
            heading = row_heading(each.row, side, allies=each.player in party)
            rows[each.row].setdefault(heading, []).append(each)
        return [groups or {row_name(row, side): []} for row, groups in enumerate(rows)]

    def on_number(self, form: Form) -> None:
        player = self._table.named(form)
        _, overrule = read_vital(form, player.id, player.character, self._table.game.settings)
        self._table.do(overrule)

    def on_grant(self, _form: Form) -> None:
        player = self.player.id
        grants = (
            *(GrantTalent(player, talent) for talent in self.gifts.talents),
            *(GrantBuff(player, buff) for buff in self.gifts.armed),
        )
        if not grants:
            raise InputError(msg("Add a talent or a timed effect first."))
        self._action.propose(label(self._table.game, grants[0]), *grants)

    def on_replace(self, form: Form) -> None:
        game = self._table.game
        sent = read_sheet(self.app.with_earlier_parts(form.text("pasted")))
        character = seated(sent, game.settings)
        change = ChangeCharacter if form.flag("penalty") else SetCharacter
        command = change(self._table.named(form).id, character)
        self._action.propose(label(game, command), command)

    def forget_gifts(self, player: int) -> None:
        self._gifts.pop(player, None)

    def drop_strays(self) -> None:
        self._gifts = self._table.of_those_here(self._gifts)

    def _edit(self, edited: tuple[Player], title: Text) -> None:
        self._table.do(SetCharacter(edited[0].id, edited[0].character), title=title)

    def _prepare(self, gifts: Character, _title: Text) -> None:
        self._gifts[self.player.id] = gifts
