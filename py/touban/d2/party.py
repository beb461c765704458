"""The players' characters as the GM keeps them from one fight to the next."""

from collections.abc import Sequence
from typing import Annotated, TypeAlias, assert_never

from msgspec import Meta
from msgspec.structs import replace

from touban.d2.character import Character, Role
from touban.d2.fight.gm.names import same_character
from touban.d2.fight.state import MAX_COMBATANTS, Combatant, Encounter, Side
from touban.d2.mechanics.upkeep import leave_fight, restored
from touban.d2.stats import Name, Record, Tagged
from touban.d2.statuses.states import Condition, Life
from touban.dice.rolls import Outcome, Procedure
from touban.errors import RuleError
from touban.text import Text, msg
from touban.typed import fold


class Member(Record, frozen=True):
    """`source` is the saved character that this one was added from, if any."""

    character: Character
    source: Name = ""


class Party(Record, frozen=True):
    members: Annotated[tuple[Member, ...], Meta(max_length=MAX_COMBATANTS)] = ()

    def find(self, sheet: Character) -> Member | None:
        """Find the member whose sheet this is."""
        place = place_of(sheet, [each.character for each in self.members])
        return None if place is None else self.members[place]


def place_of(sheet: Character, among: Sequence[Character]) -> int | None:
    """Find a character among others: by its id or, where either has none, by its whole name."""
    name, namesake = fold(sheet.name), None
    for place, each in enumerate(among):
        if sheet.id and sheet.id == each.id:
            return place
        if namesake is None and fold(each.name) == name and same_character(each, sheet):
            namesake = place
    return namesake


class Keep(Tagged, frozen=True):
    """Put a member in the place of the one who is, or `was`, that character; or else add it."""

    member: Member
    was: Character | None = None


class Dismiss(Tagged, frozen=True):
    character: Character


class Rest(Tagged, frozen=True):
    """Bring the living back to full strength."""


PartyCommand: TypeAlias = Keep | Dismiss | Rest


def change_party(party: Party, command: PartyCommand) -> Procedure[Outcome[Party, Text]]:
    """Carry out a command, which takes no dice."""
    yield from ()
    members = list(party.members)
    match command:
        case Keep(member, was):
            place = place_of(was or member.character, [each.character for each in members])
            if place is not None:
                members[place] = member
            elif len(members) < MAX_COMBATANTS:
                members.append(member)
            else:
                raise RuleError(msg("A party holds at most {most}.", most=MAX_COMBATANTS))
        case Dismiss(character):
            leaver = party.find(character)
            members = [each for each in members if each is not leaver]
        case Rest():
            members = [replace(each, character=rested(each.character)) for each in members]
        case unknown:
            assert_never(unknown)
    return Outcome(Party(tuple(members)))


def rested(character: Character) -> Character:
    """Give a character at full strength, unless it is dead."""
    return character if character.fate.life is Life.DEAD else restored(character)


def as_worn(sheet: Character, worn: Character) -> Character:
    """Give a sheet with the wounds and spent points of another state of its character."""
    tired = replace(sheet, spent=worn.spent, statuses=worn.statuses, fate=worn.fate)
    return replace(tired, hp_lost=min(worn.hp_lost, tired.max_hp) if worn.hp else tired.max_hp)


def players_in(encounter: Encounter) -> list[Combatant]:
    """List the party's side without its NPCs, whose numbers are the GM's."""
    party = (each for each in encounter.combatants if each.side is Side.PARTY)
    return [each for each in party if each.character.role is Role.PLAYER]


def carried(combatant: Combatant) -> Character:
    """Give what a combatant would take out of its fight if that ended now."""
    character = leave_fight(combatant.character)
    return character.without(Condition.FEAR) if combatant.fears else character


def follow_fight(party: Party, before: Encounter, after: Encounter) -> list[Keep]:
    """List what keeps the party in step with one change to a fight.

    Players join as they are added, or as the fight starts or ends. A fight that holds an older
    state of a member, such as last week's, changes nothing.
    """
    earlier = {each.id: each for each in players_in(before)}
    turning = before.begun != after.begun
    by_id = {each.character.id: each for each in reversed(party.members) if each.character.id}
    keeps = []
    for each in players_in(after):
        seated = earlier.get(each.id)
        if seated and seated.character is each.character and not turning:
            continue
        now, was = Member(carried(each), each.source), carried(seated or each)
        member = by_id.get(was.id) or party.find(was)
        follows = member.character == was and member != now if member else turning or not seated
        if follows:
            keeps.append(Keep(now, was))
    return keeps


def behind(encounter: Encounter, party: Party) -> list[tuple[int, Character]]:
    """List by id the players whose state in the party is another, with that state."""
    found = ((each, party.find(each.character)) for each in players_in(encounter))
    return [
        (each.id, member.character)
        for each, member in found
        if member and member.character != carried(each)
    ]
