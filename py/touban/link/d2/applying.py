"""Bringing a sheet into step with the GM's update, and saying what that changed."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.describing import fate_label
from touban.d2.gear import Gear, Shield, Weapon
from touban.d2.heard import NO_TOTALS, Heard, Wear, mark
from touban.d2.mechanics.death import Change
from touban.d2.stats import MAX_STAT, SPENDABLE, STAT_NAMES, Points
from touban.d2.statuses.conditions import status_label, status_name
from touban.d2.statuses.stances import STANCES
from touban.d2.statuses.states import OwnCondition, Status, most_layers
from touban.d2.turn import OwnTurn
from touban.dice.rolls import Outcome
from touban.errors import RuleError
from touban.link.d2.updates import Affliction, SheetUpdate, Standing, pieces, weapon_marks
from touban.text import Text, msg, msg_in

_Piece = TypeVar("_Piece", bound=Gear)


def standing_of(
    update: SheetUpdate, character: Character, *, insist: bool = False
) -> Standing | None:
    """Find a character's part: by its lasting id, or by name where either side has no id.

    To `insist` is to go by name even if the ids differ.
    """
    for id in filter(None, (mark(character.id), character.heard.id)):
        if same := [each for each in update.standings if each.id == id]:
            return min(same, key=lambda each: each.name != mark(character.name))
    named = (each for each in update.standings if each.name == mark(character.name))
    return next((each for each in named if insist or not (character.id and each.id)), None)


def is_news(update: SheetUpdate, character: Character) -> bool:
    """Say whether an update is later than every one that the sheet has had."""
    return update.stamp > character.heard.stamp


def apply_update(character: Character, update: SheetUpdate, *, insist: bool = False) -> Change:
    """Take the character's own part of an update, unless it has had this one or a later one.

    To `insist` is to take it anyway.
    """
    standing = standing_of(update, character, insist=insist)
    if standing is None:
        raise RuleError(msg("This result has nothing for {name}.", name=character.label))
    if not (insist or is_news(update, character)):
        return Outcome(character)
    spent, ahead_since = _spent(character, update, standing)
    gear = _own_wear(character, standing)
    heard = Heard(
        update.stamp,
        update.fight,
        standing.id,
        Points(*standing.spent),
        standing.regained,
        gear,
        ahead_since,
    )
    changed = replace(
        _with_wear(character, gear),
        hp_lost=standing.hp_lost,
        spent=spent,
        statuses=_statuses(character, standing),
        stance=standing.stance,
        fate=standing.fate,
        advantage=standing.advantage,
        advantage_also=standing.advantage_also,
        move_roll=standing.move_roll,
        # The table counts the turn now, and the player may skip the card that brings their next.
        own_turn=OwnTurn(standing.own_turn.open, standing.own_turn.gained),
        heard=heard,
    )
    return Outcome(changed, tuple(_differences(character, changed)))


def _spent(
    character: Character, update: SheetUpdate, standing: Standing
) -> tuple[Points, int | None]:
    """Give what the table has charged, plus what the sheet has paid and the table has yet to see.

    Such a payment is given back if the character's turn passes and the table still has not seen it.
    """
    heard, told = character.heard, Points(*standing.spent)
    same_fight = heard.fight == update.fight
    overdue = same_fight and heard.ahead_since not in (None, standing.turns)
    if not update.fight or overdue or (heard.fight and not same_fight):
        return told, None
    earlier = heard.regained if same_fight else NO_TOTALS
    totals = []
    for stat, regained, before in zip(SPENDABLE, standing.regained, earlier, strict=True):
        charged = max(0, told[stat] + regained - heard.spent[stat] - before)
        ahead = max(0, character.spent[stat] - heard.spent[stat] - charged)
        totals.append(min(told[stat] + ahead, MAX_STAT))
    spent = Points(*totals)
    return spent, None if spent == told else standing.turns


def _statuses(character: Character, standing: Standing) -> tuple[Status, ...]:
    listed = {str(each.condition): each for each in standing.afflictions}
    return tuple(_status(character, each) for each in listed.values())


def _status(character: Character, affliction: Affliction) -> Status:
    """Make the table's status, with the notes that the sheet has on it."""
    condition, had = affliction.condition, character.status(affliction.condition)
    for known in character.known_conditions:
        if isinstance(condition, OwnCondition) and str(known) == str(condition):
            condition = replace(condition, notes=known.notes)
    layers = min(affliction.layers, most_layers(condition))
    return Status(condition, layers, affliction.waived, had.note if had else "", affliction.rounds)


def _own_wear(character: Character, standing: Standing) -> tuple[Wear, ...]:
    """Give the table's wear, with each weapon under its id on this sheet.

    Weapons are matched by id, unless a name shows that the table numbers them otherwise, as in a
    copy that was typed in. A sheet that the table was sent, with the same ids, has swapped names.
    """
    ours, theirs = weapon_marks(character), dict(standing.weapons)
    ids = {place: id for id, place in ours.items()}
    sent = character.id and mark(character.id) == standing.id and ours.keys() == theirs.keys()
    if sent or all(ids.get(place, id) == id for id, place in theirs.items()):
        ids |= {place: id for id, place in theirs.items()}
    return tuple(replace(each, piece=ids.get(each.piece, each.piece)) for each in standing.gear)


def _with_wear(character: Character, gear: tuple[Wear, ...]) -> Character:
    """Follow what the fight has done to the gear since the last update, and leave all else."""
    before = {each.piece: each for each in character.heard.gear}
    now = {each.piece: each for each in gear}
    places = iter(pieces(character))

    def worn(piece: _Piece) -> _Piece:
        place = next(places)
        key = piece.id if isinstance(piece, Weapon) else place
        was, wear = before.get(key) or before.get(place, Wear(key)), now.get(key, Wear(key))
        if wear.breaks != was.breaks:
            piece = replace(piece, breaks=wear.breaks)
        if wear.held not in (None, was.held) and isinstance(piece, Weapon | Shield):
            return replace(piece, held=wear.held)
        return piece

    return replace(
        character,
        armour=worn(character.armour),
        magic_armour=worn(character.magic_armour),
        shield=character.shield and worn(character.shield),
        weapons=tuple(map(worn, character.weapons)),
    )


def _differences(before: Character, after: Character) -> Iterator[Text]:
    numbers = (
        (msg("HP"), before.hp, after.hp),
        *((STAT_NAMES[stat], before.reserve(stat), after.reserve(stat)) for stat in SPENDABLE),
        (msg_in("d2", "Advantage"), before.advantage, after.advantage),
    )
    for name, was, now in numbers:
        if was != now:
            yield msg("{name} {was} → {now}", name=name, was=was, now=now)
    for status in after.statuses:
        if status.layers != before.layers(status.condition):
            yield status_label(status)
    for status in before.statuses:
        if not after.layers(status.condition):
            yield msg("No longer: {condition}", condition=status_name(status))
    if after.stance is not before.stance:
        yield msg("{label}: {value}", label=msg("Stance"), value=STANCES[after.stance].name)
    if after.fate != before.fate:
        yield fate_label(after.fate)
    for old, piece in zip(pieces(before).values(), pieces(after).values(), strict=True):
        yield from _wear_and_tear(old, piece)
    if after.move_roll not in (0, before.move_roll):
        yield msg("{roll} {total}", roll=msg("Movement die"), total=after.move_roll)
    if after.own_turn.open and not before.own_turn.open:
        yield msg("Your turn")


def _wear_and_tear(old: Gear, piece: Gear) -> Iterator[Text]:
    gear = piece.name or msg_in("d2", "Gear")
    if piece.breaks > old.breaks:
        yield msg("{gear} damaged", gear=gear)
    elif piece.breaks < old.breaks:
        yield msg("{gear} repaired", gear=gear)
    if isinstance(piece, Weapon | Shield) and piece != replace(old, breaks=piece.breaks):
        yield (
            msg("{gear} in hand", gear=gear) if piece.held else msg("{gear} not in hand", gear=gear)
        )
