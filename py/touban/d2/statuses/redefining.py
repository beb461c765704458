"""Changing a custom condition wherever one character holds a copy of it."""

from typing import TypeVar

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.gear import Technique, Weapon
from touban.d2.statuses.states import AnyCondition, OwnCondition, key_of_name
from touban.errors import InputError
from touban.text import msg

_Row = TypeVar("_Row", Weapon, Technique)


def redefined(character: Character, old: OwnCondition, new: OwnCondition) -> Character:
    """Put a new definition in a character's list, riders, statuses and immunities."""
    if not new.name.strip():
        raise InputError(msg("A condition needs a name."))
    if str(new) != str(old) and str(new) in map(str, character.known_conditions):
        raise InputError(msg("There is already a condition called “{name}”.", name=new.name))

    def is_old(condition: AnyCondition) -> bool:
        return str(condition) == str(old)

    def renewed(row: _Row) -> _Row:
        riders = (replace(r, condition=new) if is_old(r.condition) else r for r in row.riders)
        return replace(row, riders=tuple(riders))

    statuses = (
        replace(each, condition=new, layers=min(each.layers, new.most_layers))
        if is_old(each.condition)
        else each
        for each in character.statuses
    )
    immune = (
        new.name if key_of_name(each) == str(old) else each for each in character.immune_to_own
    )
    return replace(
        character,
        own_conditions=tuple(new if is_old(each) else each for each in character.own_conditions),
        weapons=tuple(map(renewed, character.weapons)),
        techniques=tuple(map(renewed, character.techniques)),
        statuses=tuple(statuses),
        immune_to_own=tuple(immune),
    )


def check_unused(character: Character, condition: OwnCondition) -> None:
    """Refuse to forget a condition that a weapon or technique still names."""
    for row in character.rider_sources:
        if any(str(rider.condition) == str(condition) for rider in row.riders):
            raise InputError(msg("{name} still uses this condition.", name=row.label))
