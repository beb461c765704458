"""The GM's update to the players' sheets: how each player character stands, and nothing else.

An update states where things stand and never what changed, so the latest one is all that a sheet
needs. It travels as an array: add a field only at the end of a struct, and with a default.
"""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from touban.d2.character import MAX_HP, MAX_ROWS, Character, Layers, Role
from touban.d2.fight.alone import own_turn_of
from touban.d2.fight.state import MAX_COMBATANTS, Combatant, Encounter, Side, TurnStage
from touban.d2.gear import Gear, RowId, Shield, Weapon
from touban.d2.heard import NO_TOTALS, Mark, PointTotals, Stamp, Wear, Wears, mark
from touban.d2.stats import SPENDABLE, Check, Count, Record, Score
from touban.d2.statuses.states import (
    MAX_STATUSES,
    AnyCondition,
    Fate,
    OwnCondition,
    Rounds,
    Stance,
    Status,
)
from touban.d2.turn import Gained

CODE_START = "TBsync"


class _Message(Struct, frozen=True, array_like=True):
    pass


class Affliction(_Message, frozen=True):
    """A condition without its notes, which may be the GM's."""

    condition: AnyCondition
    layers: Annotated[int, Meta(ge=1)] = 1
    waived: bool = False
    rounds: Rounds | None = None


class TurnNews(Struct, frozen=True, omit_defaults=True):
    """Whether a player has the turn, and which timed conditions began on their own."""

    open: bool = False
    gained: Gained = ()


class Standing(_Message, frozen=True):
    """One player's part of an update. `id` and `name` are marks of the character's.

    `turns` counts the turns that it has finished in this fight. `weapons` pairs each weapon's id
    with the mark that `gear` knows it by, if any of them is listed there.
    """

    id: Mark
    name: Mark
    turns: Count = 0
    move_roll: Score = 0
    hp_lost: Annotated[int, Meta(ge=0, le=MAX_HP)] = 0
    spent: tuple[Score, Score, Score, Score] = NO_TOTALS
    afflictions: Annotated[tuple[Affliction, ...], Meta(max_length=MAX_STATUSES)] = ()
    own_turn: TurnNews = TurnNews()
    stance: Stance = Stance.NONE
    regained: PointTotals = NO_TOTALS
    fate: Fate = Fate()
    gear: Wears = ()
    advantage: Layers = 0
    advantage_also: Annotated[tuple[Check, ...], Meta(max_length=len(Check))] = ()
    weapons: Annotated[tuple[tuple[RowId, Mark], ...], Meta(max_length=MAX_ROWS)] = ()


class SheetUpdate(_Message, frozen=True):
    """A later update has a higher `stamp`. `fight` is 0 unless turns are being taken."""

    stamp: Stamp
    fight: Mark
    standings: Annotated[tuple[Standing, ...], Meta(max_length=MAX_COMBATANTS)]


class Hear(Record, frozen=True, tag=True, tag_field="do"):
    """A sheet's command to take an update. To `insist` takes an old one, or a namesake's part."""

    update: SheetUpdate
    insist: bool = False


def next_stamp(last: int, seconds: float) -> int:
    """Give a stamp above the `last` one. Going by the clock keeps the order on another device."""
    return max(last + 1, int(seconds))


def update_of(encounter: Encounter, fight_id: str, stamp: int) -> SheetUpdate:
    """Make the update for the party's player characters."""
    players = (
        _standing(encounter, each)
        for each in encounter.combatants
        if each.side is Side.PARTY and each.character.role is Role.PLAYER
    )
    return SheetUpdate(stamp, mark(fight_id) if encounter.active else 0, tuple(players))


def pieces(character: Character) -> dict[int, Gear]:
    """List a character's gear, each piece under a mark that outlasts reordering."""
    worn = {"armour": character.armour, "magic": character.magic_armour, "shield": character.shield}
    found: dict[int, Gear] = {mark(slot): piece for slot, piece in worn.items() if piece}
    for weapon in character.weapons:
        place = mark(f"weapon {weapon.name}")
        while place in found:
            place = mark(str(place))
        found[place] = weapon
    return found


def weapon_marks(character: Character) -> dict[int, int]:
    """Give the mark of each of a character's weapons, by its id."""
    return {each.id: place for place, each in pieces(character).items() if isinstance(each, Weapon)}


def _standing(encounter: Encounter, combatant: Combatant) -> Standing:
    character, own_turn = combatant.character, own_turn_of(encounter, combatant.id)
    physical, magic, precision, vitality = (character.spent[stat] for stat in SPENDABLE)
    gear, weapons = _wear(combatant), weapon_marks(character)
    return Standing(
        id=mark(character.id),
        name=mark(character.name),
        turns=encounter.round + (combatant.stage is TurnStage.OVER),
        move_roll=character.move_roll,
        hp_lost=character.hp_lost,
        spent=(physical, magic, precision, vitality),
        afflictions=tuple(map(_affliction, character.statuses)),
        own_turn=TurnNews(own_turn.open, tuple(map(without_notes, own_turn.gained))),
        stance=character.stance,
        regained=combatant.regained,
        fate=character.fate,
        gear=gear,
        advantage=character.advantage,
        advantage_also=character.advantage_also,
        weapons=tuple(weapons.items()) if any(e.piece in weapons.values() for e in gear) else (),
    )


def _affliction(status: Status) -> Affliction:
    return Affliction(without_notes(status.condition), status.layers, status.waived, status.rounds)


def without_notes(condition: AnyCondition) -> AnyCondition:
    """Strip a condition of its notes, which may be the GM's."""
    return replace(condition, notes="") if isinstance(condition, OwnCondition) else condition


def _wear(combatant: Combatant) -> tuple[Wear, ...]:
    """List the gear that is damaged and, once the table has changed the grip, what is in hand."""
    listed = []
    for place, piece in pieces(combatant.character).items():
        held = piece.held if combatant.regripped and isinstance(piece, Weapon | Shield) else None
        if piece.breaks or held is not None:
            listed.append(Wear(place, piece.breaks, held))
    return tuple(listed)
