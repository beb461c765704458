"""Openings: who may strike out of turn, by opportunity or with a braced spear."""

from functools import reduce
from itertools import pairwise

from touban.d2.fight.events import Tone
from touban.d2.fight.scene import Scene
from touban.d2.fight.space import board
from touban.d2.fight.space.board import box_of, field_of
from touban.d2.fight.state import Combatant, Encounter, Opening
from touban.d2.fight.turns.economy import why_cannot_respond, why_no_reaction
from touban.d2.gear import ARMS_LENGTH, Trait, Weapon
from touban.d2.rulebook.rulings import Ruled
from touban.d2.statuses.states import Condition
from touban.d2.turn import Plan
from touban.grid.tiles import Box
from touban.text import Text, msg


def why_no_opportunity(attacker: Combatant) -> Text | None:
    """Say why a combatant cannot make an opportunity attack, if it cannot."""
    if attacker.character.layers(Condition.BLIND):
        return msg("An opportunity attack needs sight of the foe.")
    return why_no_reaction(attacker)


def can_be_braced(weapon: Weapon) -> bool:
    """Say whether a weapon can be set against a foe (架槍)."""
    pierces = Trait.PIERCING in weapon.traits or Trait.SPEAR in weapon.traits
    long = weapon.melee_reach > ARMS_LENGTH and weapon.is_melee
    return pierces and long and Trait.FLAIL not in weapon.traits


def why_no_braced_strike(attacker: Combatant) -> Text | None:
    """Say why a combatant cannot strike from a brace, if it cannot."""
    character = attacker.character
    braced = character.layers(Condition.BRACED) and any(map(can_be_braced, character.held_weapons))
    if not braced or attacker.turn.brace_used:
        return msg("Needs a brace that has not struck yet.")
    return why_cannot_respond(attacker)


def threats(encounter: Encounter, target: Combatant) -> list[Combatant]:
    """List the foes who have a target in melee reach and could make an opportunity attack."""
    field, place = field_of(encounter), box_of(target)
    return [
        foe
        for foe in board.foes_of(encounter, target)
        if field.reaches(box_of(foe), place, board.melee_reach(foe))
        and foe.sees(target)
        and not why_no_opportunity(foe)
    ]


def openings_along(encounter: Encounter, mover: Combatant, path: list[Box]) -> list[Opening]:
    """List the attacks that a move along a path invites, in the order in which they arise."""
    field, places = field_of(encounter), [box_of(mover), *path]
    passed = reduce(Box.spanning, places)
    found = []
    for foe in board.foes_of(encounter, mover):
        post, reach = box_of(foe), board.melee_reach(foe)
        if not (field.ruler.reaches(post, passed, reach) and foe.sees(mover)):
            continue
        crossings = list(pairwise([field.reaches(post, place, reach) for place in places]))
        if (False, True) in crossings and not why_no_braced_strike(foe):
            entered = places[crossings.index((False, True)) + 1]
            found.append(Opening(foe.id, mover.id, entered.corner, braced=True))
        leaves = (True, False) in crossings and mover.turn.plan is not Plan.WITHDRAW
        if leaves and not why_no_opportunity(foe):
            found.append(Opening(foe.id, mover.id, places[crossings.index((True, False))].corner))
    steps = {place.corner: step for step, place in enumerate(places)}
    return sorted(found, key=lambda opening: (steps[opening.tile], not opening.braced))


def drop_later_openings(scene: Scene, last: Opening) -> None:
    """Drop the openings that a mover gave after the one at which it was stopped."""
    openings = scene.encounter.openings
    after = openings[openings.index(last) + 1 :] if last in openings else ()
    unmet = {
        each
        for each in after
        if each.target == last.target and not (each.braced and each.tile == last.tile)
    }
    scene.set(openings=tuple(each for each in openings if each not in unmet))


def offer(scene: Scene, openings: list[Opening]) -> None:
    """Add openings, oldest first. Each combatant keeps only its latest of each kind."""
    renewed = {(each.attacker, each.braced) for each in openings}
    kept = (
        each for each in scene.encounter.openings if (each.attacker, each.braced) not in renewed
    )
    scene.set(openings=(*kept, *openings))


def settle_openings(scene: Scene, before: Encounter) -> None:
    """Drop the openings that can no longer be taken, and tell the GM of the new ones."""

    def stands(opening: Opening) -> bool:
        why_not = why_no_braced_strike if opening.braced else why_no_opportunity
        return scene[opening.target].standing and not why_not(scene[opening.attacker])

    scene.set(openings=tuple(filter(stands, scene.encounter.openings)))
    known = set(before.openings)
    for opening in scene.encounter.openings:
        if opening in known:
            continue
        name, target = scene[opening.attacker].label, scene[opening.target].label
        if opening.braced:
            line = msg("{name} is braced and may strike {target} first.", name=name, target=target)
        else:
            line = msg(
                "{name} may make an opportunity attack on {target}.", name=name, target=target
            )
        scene.say(
            line,
            Tone.WARNING,
            Ruled.BRACED_STRIKE if opening.braced else Ruled.OPPORTUNITY_TRIGGERS,
            who=(opening.attacker, opening.target),
        )
