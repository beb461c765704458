"""Spinning a weapon against projectiles (旋轉盾), which a target declares as it defends."""

from touban.d2.character import Character
from touban.d2.fight.move import Attempt
from touban.d2.fight.state import Combatant
from touban.d2.fight.turns.economy import why_cannot_respond
from touban.d2.gear import Heft, Trait
from touban.d2.stats import Points
from touban.text import Text, msg

SPIN_DROP_DAMAGE = 20
SPIN_COST = {Heft.LIGHT: 3, Heft.MEDIUM: 5, Heft.HEAVY: 8}
SPIN_DICE = {Heft.LIGHT: 3, Heft.MEDIUM: 6, Heft.HEAVY: 9}

SPIN_NAME = msg("Spinning guard")
SPIN_SUMMARY = msg(
    "Twirl a weapon against a projectile: by its weight, {light}, {medium} "
    "or {heavy} physical buys {light_dice}, {medium_dice} or {heavy_dice} "
    "defence dice. Melee, or over {damage} damage, knocks it from your "
    "hand.",
    light=SPIN_COST[Heft.LIGHT],
    medium=SPIN_COST[Heft.MEDIUM],
    heavy=SPIN_COST[Heft.HEAVY],
    light_dice=SPIN_DICE[Heft.LIGHT],
    medium_dice=SPIN_DICE[Heft.MEDIUM],
    heavy_dice=SPIN_DICE[Heft.HEAVY],
    damage=SPIN_DROP_DAMAGE,
)


def spin_cost(character: Character) -> Points:
    """Give the cost of spinning the weapon in hand."""
    return Points(physical=SPIN_COST[character.weapon.heft])


def spin_dice(character: Character) -> int:
    """Give the defence dice gained by spinning the weapon in hand."""
    return SPIN_DICE[character.weapon.heft]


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
