"""Bringing combatants in: the party, saved characters, monsters, quick NPCs, codes and rows."""

from msgspec.structs import replace

from touban.d2.character import ROLE_NAMES, Character, Role
from touban.d2.fight.commands import Add, Update
from touban.d2.fight.state import SIDE_NAMES, Combatant, Side
from touban.d2.gear import Weapon
from touban.d2.party import Member, Party, as_worn, carried, place_of, players_in
from touban.d2.samples.monsters import OURS, starter_monsters
from touban.d2.size import SIZE_NOTATION
from touban.d2.stats import STAT_NAMES, Stat
from touban.d2.statuses.states import Life
from touban.fields import Field
from touban.progress import Progress
from touban.saves.kinds.d2_character import KIND
from touban.text import Text, msg, verbatim
from touban.ui.core.screen import Kept
from touban.ui.d2.party import open_party, updated
from touban.ui.d2.table.fight import SavedFight
from touban.ui.d2.table.saved import keep_in_party, shares_party
from touban.ui.forms.fields import filled, read_control
from touban.ui.forms.form import Form
from touban.ui.gm.joining import LISTED, Joining, adding, read_characters

# The boxes of a quick NPC. One that is left blank keeps its default.
_QUICK = {
    "npc": Field("name", msg("Name")),
    "role": Field("role", msg("Kind of character"), ROLE_NAMES),
    **{str(stat): Field(f"stats.{stat}", STAT_NAMES[stat], dice=True) for stat in Stat},
    "weapon": Field("weapons.0.dice", msg("Weapon dice"), dice=True),
    "armour": Field("armour.dice", msg("Armour dice"), dice=True),
    "size": Field("size", msg("Size in tiles"), notation=SIZE_NOTATION),
}


class FightJoining(Joining[Character]):
    """With no `side` chosen, players join the party and NPCs the enemies."""

    quick, blank = _QUICK, Character(role=Role.NPC, weapons=(Weapon(held=True),))
    count_field, add_type = Field("count", msg("How many"), low=1), Add
    ours = OURS

    side: Kept[Side | None] = None
    count: Kept[int] = 1

    def __init__(self, fight: SavedFight) -> None:
        super().__init__(fight.app, KIND)
        self._fight = fight

    @property
    def starters(self) -> dict[str, Character]:
        return starter_monsters(self.app.translate)

    @property
    def absent(self) -> list[Member]:
        """The party's living members who are not in this fight."""
        present = [each.character for each in self._fight.encounter.combatants]
        members = (
            each for each in self._party.members if each.character.fate.life is not Life.DEAD
        )
        return [each for each in members if place_of(each.character, present) is None]

    @property
    def absent_names(self) -> tuple[Text | str, ...]:
        return tuple(each.character.label for each in self.absent[:LISTED])

    @property
    def _party(self) -> Party:
        return open_party(self.app).value if shares_party(self._fight.document) else Party()

    def on_party(self, _form: Form) -> None:
        absent = self.absent
        adds = (Add(each.character, Side.PARTY, source=each.source) for each in absent)
        self._fight.do_all(adds, adding([each.character.label for each in absent]))

    def on_starter(self, form: Form) -> None:
        self.add([self.starters[form.text("id")]])

    def on_saved(self, form: Form) -> None:
        """A member of the party takes the saved sheet's numbers, and keeps its wounds."""
        source = form.text("id")
        sheet = self.app.library.open(KIND, source).value
        if not self._is_one_player(sheet):
            self.add([sheet], source)
            return
        present, member = self._combatant_for(sheet), self._party.find(sheet)
        known = present or member
        self._bring_in([as_worn(sheet, known.character) if known else sheet], source)

    def on_side(self, form: Form) -> None:
        self.side = form.choice("value", msg("Side"), SIDE_NAMES) if form.text() else None

    def on_count(self, form: Form) -> None:
        self.count = read_control(self.count_field, Add, form)

    def on_quick(self, form: Form) -> None:
        typed = filled(_QUICK, replace(self.blank, name=self.app.translate(msg("NPC"))), form)
        typed = typed if typed.weapon.dice else replace(typed, weapons=())
        self.add([typed])
        if form.text("keep"):
            self.app.library.create(KIND, typed)

    def add(self, characters: list[Character], source: str = "") -> None:
        adds = (self._adding(each, source) for each in characters)
        self._fight.do_all(adds, adding([each.label for each in characters]))
        self.count = 1

    def take(self, text: str) -> Progress[None]:
        """Of several codes of one player, as a chat holds them, the last counts."""
        incoming = yield from read_characters(self.app, text, npcs=self.side is not Side.PARTY)
        characters: list[Character] = []
        for each in self.own(incoming):
            yield None
            sheet = each.value
            if self._is_one_player(sheet):
                known = self._combatant_for(sheet) or self._party.find(sheet)
                sheet = updated(known.character, each) if known else sheet
                if (place := place_of(sheet, characters)) is not None:
                    characters[place] = sheet
                    continue
            characters.append(sheet)
        yield from self._fight.dispatcher.rehearse([self._seating(each) for each in characters])
        before = self.app.library.changes
        self._bring_in(characters)
        if incoming.remarks:
            remarks = verbatim(" ".join(map(self.app.translate, incoming.remarks)))
            applied = self.app.library.changes != before
            self.app.tell(remarks, msg("Undo") if applied else None, "frame.undo")

    def _seating(self, character: Character, source: str = "") -> Add | Update:
        if self._is_one_player(character) and (present := self._combatant_for(character)):
            return Update(present.id, character, overrule=True)
        return self._adding(character, source)

    def _bring_in(self, characters: list[Character], source: str = "") -> None:
        """Update in place the players who are here, add the others, and keep them in the party."""
        commands = [self._seating(each, source) for each in characters]
        changed = {each.who: each.character.label for each in commands if isinstance(each, Update)}
        news = msg("Updated {names}.", names=tuple(changed.values())[:LISTED])
        first_new = self._fight.encounter.next_id
        title = adding([each.label for each in characters])
        self._fight.do_all(commands, news if len(changed) == len(commands) else title)
        players = players_in(self._fight.encounter)
        sent = (each for each in players if each.id in changed or each.id >= first_new)
        keep_in_party(self.app, self._fight.document, (Member(carried(e), e.source) for e in sent))
        if changed:
            self.app.tell(news, msg("Undo"), "frame.undo")
        self.count = 1

    def _adding(self, character: Character, source: str) -> Add:
        return Add(character, self._side_of(character), self.count, source)

    def _is_one_player(self, character: Character) -> bool:
        return character.role is Role.PLAYER and self.count == 1

    def _combatant_for(self, sheet: Character) -> Combatant | None:
        everyone = self._fight.encounter.combatants
        players = [each for each in everyone if each.character.role is Role.PLAYER]
        place = place_of(sheet, [each.character for each in players])
        present = None if place is None else players[place]
        # Adding a player to another side makes a double to fight against.
        return present if present and self.side in (None, present.side) else None

    def _side_of(self, character: Character) -> Side:
        return self.side or (Side.PARTY if character.role is Role.PLAYER else Side.ENEMIES)
