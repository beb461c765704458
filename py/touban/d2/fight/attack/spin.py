"""Spinning a weapon against projectiles (旋轉盾), which a target declares as it defends."""

from touban.d2.character import Character
from touban.d2.conditions import why_cannot_act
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


def why_cannot_spin(character: Character) -> Text | None:
    weapon = character.weapon
    if not weapon.held or (weapon.heft is Heft.HEAVY and Trait.SPEAR not in weapon.traits):
        return msg("A spinning guard needs a light or medium weapon, or a spear.")
    return why_cannot_act(character)
