"""What a fight does to gear: weapons dropped or taken, and layers of 碎武 and 破甲."""

from msgspec.structs import replace

from touban.d2.character import MAX_ROWS, Character
from touban.d2.fight.commands import Sunder
from touban.d2.fight.move import Attempt
from touban.d2.fight.scene import Scene
from touban.d2.fight.state import Combatant
from touban.d2.gear import Force, Gear
from touban.d2.mechanics.death import Change
from touban.d2.pools import BASE_STAT
from touban.d2.rulebook.rulings import Ruled
from touban.d2.stats import STAT_NAMES
from touban.dice.rolls import Outcome
from touban.text import Text, msg, msg_in

SUNDER_STAT = 30
SUNDER_MARGIN = 10

SUNDER_NAMES = {Sunder.WEAPON: msg("Break the weapon"), Sunder.ARMOUR: msg("Break the armour")}


def drop_weapon(character: Character) -> Change:
    """Let the first weapon in hand fall."""
    weapon = character.weapon
    if not weapon.held:
        return Outcome(character)
    dropped = character.with_weapon(replace(weapon, held=False))
    return Outcome(
        dropped, (msg("{name} drops {weapon}.", name=character.label, weapon=weapon.label),)
    )


def take_weapon(scene: Scene, attempt: Attempt, target: int) -> None:
    """Disarm a target. An empty-handed disarmer keeps the weapon; otherwise it falls."""
    taker, loser = scene[attempt.actor.id].character, scene[target].character
    weapon = loser.weapon
    can_hold = taker.free_hands >= weapon.hands and len(taker.weapons) < MAX_ROWS
    if taker.held_weapons or not can_hold or not weapon.held:
        scene.apply(target, drop_weapon(loser))
        return
    left = tuple(each for each in loser.weapons if each is not weapon)
    scene.edit(target, character=replace(loser, weapons=left, ids_retired=loser.unused_id))
    scene.edit(attempt.actor.id, character=taker.with_weapon(replace(weapon, id=taker.unused_id)))
    scene.say(
        msg(
            "{name} takes {weapon} from {target}.",
            name=taker.label,
            weapon=weapon.label,
            target=loser.label,
        ),
        who=(attempt.actor.id, target),
    )


def _struck_gear(attempt: Attempt, owner: Character) -> Gear:
    if attempt.act.sunder is Sunder.WEAPON:
        return owner.weapon
    warded = attempt.deals is Force.MAGIC and owner.magic_armour.dice
    return owner.magic_armour if warded or not owner.armour.dice else owner.armour


def why_too_weak_to_sunder(attempt: Attempt) -> Text | None:
    """Refuse an attack on gear to one whose stat is too low."""
    stat = attempt.sunders and BASE_STAT[attempt.rolls.damage]
    if not stat or attempt.character.stats[stat] >= SUNDER_STAT:
        return None
    return msg(
        "Breaking gear needs {stat} of {least} or more.", stat=STAT_NAMES[stat], least=SUNDER_STAT
    )


def why_nothing_to_sunder(attempt: Attempt, target: Combatant) -> Text | None:
    """Refuse an attack on gear that is missing or already broken."""
    gear = attempt.sunders and _struck_gear(attempt, target.character)
    if not gear or (gear.dice and not gear.broken):
        return None
    return msg("{name} has no such gear left to break.", name=target.label)


def sunder(scene: Scene, attempt: Attempt, target: int) -> None:
    """Add a layer of 碎武 or 破甲 to the gear that an attack was aimed at."""
    owner = scene[target].character
    gear = _struck_gear(attempt, owner)
    if gear.broken or not gear.dice:
        return
    damaged = replace(gear, breaks=gear.breaks + 1)
    if attempt.act.sunder is Sunder.WEAPON:
        weapon = owner.weapon
        name = weapon.label
        owner = owner.with_weapon(replace(weapon, breaks=damaged.breaks))
    else:
        name = gear.name or msg_in("d2", "Armour")
        owner = replace(owner, **{"armour" if gear is owner.armour else "magic_armour": damaged})
    scene.edit(target, character=owner)
    if damaged.broken:
        event = msg("{name}’s {gear} is broken until repaired.", gear=name, name=owner.label)
    else:
        dice = f"{damaged.dice - damaged.fixed_points}d2+{damaged.fixed_points}"
        event = msg("{name}’s {gear} is down to {dice}.", gear=name, name=owner.label, dice=dice)
    scene.say(event, ruling=Ruled.BREAKING_GEAR, who=(target,))
