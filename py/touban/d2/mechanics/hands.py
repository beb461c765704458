"""Taking gear in hand and putting it away."""

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.mechanics.death import Change
from touban.dice.rolls import Outcome
from touban.errors import RuleError
from touban.text import Text, msg, msg_in


def hold_weapon(character: Character, id: int, held: bool) -> Change:
    """Take a weapon in hand or put it away. Refuses if no hand is free."""
    weapon = character.find_weapon(id)
    if weapon is None:
        raise RuleError(msg("{name} has no such gear.", name=character.label))
    return _in_hand(character.with_weapon(replace(weapon, held=held)), weapon.label, held)


def hold_shield(character: Character, held: bool) -> Change:
    """Take the shield in hand or put it away. Refuses if no hand is free."""
    shield = character.shield
    if shield is None:
        raise RuleError(msg("{name} has no such gear.", name=character.label))
    changed = replace(character, shield=replace(shield, held=held))
    return _in_hand(changed, shield.name or msg_in("d2", "Shield"), held)


def _in_hand(changed: Character, gear: Text | str, held: bool) -> Change:
    name = changed.label
    if not held:
        return Outcome(changed, (msg("{name} puts away {gear}.", name=name, gear=gear),))
    if changed.hands_used > changed.hands:
        raise RuleError(msg("No hand is free for {gear}. Put something away first.", gear=gear))
    return Outcome(changed, (msg("{name} takes {gear} in hand.", name=name, gear=gear),))
