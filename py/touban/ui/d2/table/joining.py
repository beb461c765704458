"""Bringing combatants in: saved characters, quick NPCs, share codes and spreadsheet rows."""

from typing import TYPE_CHECKING

from touban.d2.character import ROLE_NAMES, Character, Role
from touban.d2.fight.commands import Add
from touban.d2.fight.state import MAX_COMBATANTS, SIDE_NAMES, Side
from touban.d2.gear import Gear, Weapon
from touban.d2.size import read_size
from touban.d2.stats import MAX_NAME, MAX_STAT, STAT_NAMES, Stat, Stats
from touban.saves.kinds.d2_character import KIND
from touban.text import Text, msg
from touban.typed import read_dice
from touban.ui.core.screen import Kept
from touban.ui.d2.table.fight import Fight
from touban.ui.forms.form import Form
from touban.ui.gm.joining import Joining, adding

if TYPE_CHECKING:
    from touban.saves.incoming import Incoming


class FightJoining(Joining[Character]):
    """With no `side` chosen, players join the party and NPCs the enemies."""

    usual_stats = Stats()
    role_names = ROLE_NAMES

    side: Kept[Side | None] = None
    count: Kept[int] = 1

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight.app, KIND)
        self._fight = fight

    def on_side(self, form: Form) -> None:
        self.side = form.choice("value", msg("Side"), SIDE_NAMES) if form.text() else None

    def on_count(self, form: Form) -> None:
        self.count = form.whole("value", msg("How many"), 1, MAX_COMBATANTS)

    def on_quick(self, form: Form) -> None:
        def score(name: str, label: Text, blank: int) -> int:
            return read_dice(form.text(name).strip() or str(blank), label, 0, MAX_STAT)

        weapon = score("weapon", msg("Weapon dice"), 0)
        typed = Character(
            name=form.words("npc", msg("Name"), MAX_NAME) or self.app.translate(msg("NPC")),
            role=form.choice("role", msg("Kind of character"), ROLE_NAMES),
            stats=Stats(*(score(stat, STAT_NAMES[stat], self.usual_stats[stat]) for stat in Stat)),
            size=read_size(form.text("size").strip() or "1", msg("Size in tiles")),
            weapons=(Weapon(dice=weapon, held=True),) if weapon else (),
            armour=Gear(dice=score("armour", msg("Armour dice"), 0)),
        )
        self.add([typed])

    def read(self, text: str) -> "Incoming":
        # Imported here, as it brings every reader with it.
        from touban.saves.incoming import read_text

        return read_text(text, npcs=self.side is not Side.PARTY)

    def add(self, characters: list[Character], source: str = "") -> None:
        adds = (Add(each, self._side_of(each), self.count, source) for each in characters)
        self._fight.do_all(adds, adding([each.label for each in characters]))
        self.count = 1

    def _side_of(self, character: Character) -> Side:
        return self.side or (Side.PARTY if character.role is Role.PLAYER else Side.ENEMIES)
