"""Arming effects, and the ways in which they end."""

from collections.abc import Callable

from msgspec.structs import replace

from touban.kq.character import Character
from touban.kq.effects import Buff, Clock, Situation, Trigger, applies
from touban.kq.items import MELEE_WEAPONS, SHOOTERS, ItemKind

_NEEDED_IN_HAND = {
    "deflect": MELEE_WEAPONS,
    "parry": (*MELEE_WEAPONS, ItemKind.SHIELD),
    "snipe": SHOOTERS,
}
_UNROLLED = ("instant_kill", "divine_favour")


def lacks_gear(character: Character, key: str) -> bool:
    """Whether a skill needs something in hand that is not there."""
    kinds = _NEEDED_IN_HAND.get(key)
    return bool(kinds and not any(item.slot and item.kind in kinds for item in character.items))


def arm(character: Character, *buffs: Buff) -> Character:
    """Add buffs. One that does not stack replaces those of its key that are as secret as it."""
    renewed = {(buff.key, buff.secret) for buff in buffs if not buff.stacks}
    kept = tuple(buff for buff in character.armed if (buff.key, buff.secret) not in renewed)
    return replace(character, armed=kept + buffs)


def disarm(character: Character, key: str) -> Character:
    return replace(character, armed=tuple(buff for buff in character.armed if buff.key != key))


def spend(character: Character, trigger: Trigger, situation: Situation = frozenset()) -> Character:
    """Take a charge from every buff that waited for this. 集中 waits for a roll (R68)."""
    due = [b for b in character.armed if trigger in b.spent_by and applies(b.when, situation)]
    if any(buff.key in _UNROLLED for buff in due):
        due = [buff for buff in due if buff.key != "focus"]
    return _take_charge(character, lambda buff: buff in due)


def use_up(character: Character, key: str) -> Character:
    """Take a charge from a buff that its skill's own procedure has applied."""
    return _take_charge(character, lambda buff: buff.key == key)


def keep_showing(before: Character, after: Character) -> Character:
    """Put back, as `unseen`, the charges that went on a roll which the player never hears of.

    They do nothing more, but a charge gone from the sheet would tell of the roll.
    """

    def twins(character: Character, buff: Buff) -> list[Buff]:
        kind = replace(buff, charges=1, unseen=0)
        return [each for each in character.armed if replace(each, charges=1, unseen=0) == kind]

    shown = (
        replace(buff, unseen=min(buff.charges, buff.unseen + 1))
        if twins(before, buff) != twins(after, buff)
        else buff
        for buff in before.armed
        if not buff.secret
    )
    return replace(after, armed=(*shown, *(buff for buff in after.armed if buff.secret)))


def leave_area(character: Character) -> Character:
    kept = tuple(buff for buff in character.armed if buff.clock is not Clock.AREA)
    return replace(character, armed=kept)


def lapse(character: Character) -> Character:
    """Move every clock on by one round."""
    kept = tuple(
        replace(buff, clock=Clock.ROUND) if buff.clock is Clock.NEXT_ROUND else buff
        for buff in character.armed
        if buff.clock in (Clock.NEXT_ROUND, Clock.NEVER)
    )
    return replace(character, armed=kept)


def _take_charge(character: Character, chosen: Callable[[Buff], bool]) -> Character:
    kept = tuple(
        replace(buff, charges=buff.charges - 1) if chosen(buff) else buff
        for buff in character.armed
        if buff.charges > 1 or not chosen(buff)
    )
    return replace(character, armed=kept)
