"""Spinning a weapon against projectiles (旋轉盾), which a target declares as it defends."""

from touban.d2.character import Character
from touban.d2.fight.move import Attempt
from touban.d2.fight.state import Combatant
from touban.d2.fight.turns.economy import why_cannot_respond
from touban.d2.gear import Heft, Trait
from touban.d2.stats import Points
from touban.text import Text, msg

SPIN_NAME = msg("Spinning guard")
SPIN_SUMMARY = msg(
    "Adds 3, 6 or 9 defence dice against a projectile for 3, 5 or 8 physical, by the weapon’s "
    "weight. Melee, or over 20 damage, knocks the weapon away."
)
SPIN_DROP_DAMAGE = 20

_COST = {Heft.LIGHT: 3, Heft.MEDIUM: 5, Heft.HEAVY: 8}
_DICE = {Heft.LIGHT: 3, Heft.MEDIUM: 6, Heft.HEAVY: 9}


def spin_cost(character: Character) -> Points:
    return Points(physical=_COST[character.weapon.heft])


def spin_dice(character: Character) -> int:
    return _DICE[character.weapon.heft]


def why_cannot_spin(target: Combatant, attempt: Attempt | None = None) -> Text | None:
    """Say why a combatant cannot spin its weapon, at all or against one attack, if it cannot.

    Against melee it may try, and loses the weapon.
    """
    weapon = target.character.weapon
    if not weapon.held or (weapon.heft is Heft.HEAVY and Trait.SPEAR not in weapon.traits):
        return msg("A spinning guard needs a light or medium weapon, or a spear.")
    if attempt and attempt.ranged and not attempt.projectile:
        return msg("A spinning guard stops only projectiles, and this is none.")
    return why_cannot_respond(target)
