"""Arming effects, and the ways in which they end."""

from collections.abc import Callable

from msgspec.structs import replace

from touban.kq.character import Character
from touban.kq.effects import Buff, Clock, Situation, Trigger, applies
from touban.kq.skills import buff_skill
from touban.kq.skills.skill import Waits


def lacks_gear(character: Character, buff: Buff) -> bool:
    """Tell whether a buff lies idle, because its skill needs something in hand."""
    skill = buff_skill(buff)
    return bool(skill and skill.in_hand and not character.in_hand(skill.in_hand.kinds))


def waits_for(buff: Buff) -> Waits | None:
    """Give the roll that a buff waits for by its skill's row."""
    skill = buff_skill(buff)
    return skill.waits if skill else None


def arm(character: Character, *buffs: Buff) -> Character:
    """Add buffs. One that does not stack replaces those of its key that are as secret as it."""
    renewed = {(buff.key, buff.secret) for buff in buffs if not buff.stacks}
    kept = tuple(buff for buff in character.armed if (buff.key, buff.secret) not in renewed)
    return replace(character, armed=kept + buffs)


def disarm(character: Character, key: str) -> Character:
    """Remove every buff with this key, whatever its charges."""
    return replace(character, armed=tuple(buff for buff in character.armed if buff.key != key))


def spend(
    character: Character,
    trigger: Trigger | tuple[Trigger, ...],
    situation: Situation = frozenset(),
    *,
    rolled: bool = True,
) -> Character:
    """Take a charge from every buff that waited for this. Say if no die was `rolled` for it."""
    met = set(trigger) if isinstance(trigger, tuple) else {trigger}
    return _take_charge(
        character,
        lambda buff: (
            not met.isdisjoint(buff.spent_by)
            and applies(buff.when, situation)
            and (Trigger.ATTACK in met or not lacks_gear(character, buff))
            and (rolled or waits_for(buff) is not Waits.DIE)
        ),
    )


def spend_on_roll(character: Character, waited: Waits) -> Character:
    """Take a charge from every buff whose skill waits for this kind of roll."""
    return _take_charge(character, lambda buff: waits_for(buff) is waited)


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


def drop_unseen(character: Character) -> Character:
    """Take off the charges that `keep_showing` put back, once the player knows of the roll."""
    live = (buff for buff in character.armed if buff.live)
    armed = (replace(buff, charges=buff.charges - buff.unseen, unseen=0) for buff in live)
    return replace(character, armed=tuple(armed))


def leave_area(character: Character) -> Character:
    """Remove the buffs that end when their holder leaves the area."""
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
