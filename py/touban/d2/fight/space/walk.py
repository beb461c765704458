"""Moving on the grid: distance, the combat zone, drags and pushes."""

from fractions import Fraction

from touban.d2.conditions import why_cannot_act
from touban.d2.fight.commands import Walk
from touban.d2.fight.events import Tone
from touban.d2.fight.scene import Scene
from touban.d2.fight.space import board
from touban.d2.fight.space.board import ZONE_METRES, box_of, ruler_of
from touban.d2.fight.space.openings import offer, openings_along
from touban.d2.fight.state import MAX_COUNT, Combatant, Encounter, Opening, Phase, Plan
from touban.d2.fight.turns.economy import metres_left, wake, why_not_turn
from touban.d2.movement import Pace
from touban.d2.states import Condition
from touban.errors import RuleError
from touban.grid.room import Room
from touban.grid.tiles import Box, Tile, straight_path
from touban.text import Text, msg
from touban.typed import write_number


def walk(scene: Scene, command: Walk) -> None:
    who, timed = command.actor, scene.encounter.phase is not Phase.SETUP
    strict = timed and not command.overrule
    if strict and (reason := why_cannot_walk(scene.encounter, scene[who])):
        raise RuleError(reason)
    wake(scene, who)
    encounter, mover = scene.encounter, scene[who]
    path, metres, halted = [], Fraction(command.metres), False
    if command.to is not None:
        path = straight_path(box_of(mover), command.to)
        path, halted = _cut_at_zone(encounter, mover, path) if strict else (path, False)
        end = _check_path(encounter, mover, path, strict)
        metres = ruler_of(encounter).length((end.x - mover.tile[0], end.y - mover.tile[1]))
    if strict and metres > (left := metres_left(encounter, mover)):
        raise RuleError(
            msg(
                "That is {metres} m, and {name} has {left} m of movement left.",
                metres=write_number(metres),
                name=mover.label,
                left=write_number(left),
            )
        )
    scene.say(
        msg("{name} moves {metres} m.", name=mover.label, metres=write_number(metres)), Tone.MOVE
    )
    if timed:
        scene.edit_turn(who, moved_cm=min(mover.turn.moved_cm + int(100 * metres), MAX_COUNT))
    if path:
        follow(scene, who, path)
    if halted:
        scene.edit(who, entered_zone=True)
        scene.edit_turn(who, stopped=True)
        halt = msg("Coming within 6 m of the fighting ends {name}’s move.", name=mover.label)
        scene.say(halt, Tone.REASON, 35)


def why_cannot_walk(encounter: Encounter, mover: Combatant) -> Text | None:
    if reason := why_cannot_act(mover.character) or why_not_turn(encounter, mover):
        return reason
    if mover.character.layers(Condition.PRONE):
        return msg("{name} must get up first.", name=mover.label)
    if not metres_left(encounter, mover):
        return msg("{name} has no move left this turn.", name=mover.label)
    return None


def _cut_at_zone(encounter: Encounter, mover: Combatant, path: list[Box]) -> tuple[list[Box], bool]:
    """The first step into the combat zone is the last of the turn."""
    if mover.entered_zone or mover.pace is Pace.COMBAT or not path:
        return path, False
    ruler = ruler_of(encounter)
    fighters = list(board.zone_makers(encounter, mover, path[0].spanning(path[-1])))
    for steps, place in enumerate(path, 1):
        if any(ruler.reaches(place, fighter, ZONE_METRES) for fighter in fighters):
            while steps > 1 and board.why_no_room(encounter, path[steps - 1], mover.id):
                steps -= 1
            return path[:steps], True
    return path, False


def _check_path(encounter: Encounter, mover: Combatant, path: list[Box], strict: bool) -> Box:
    if not path:
        raise RuleError(msg("{name} is already there.", name=mover.label))
    reason = board.why_no_room(encounter, path[-1], mover.id, mover.holding)
    if reason := reason or (why_wrong_way(encounter, mover, path) if strict else None):
        raise RuleError(reason)
    return path[-1]


def why_wrong_way(encounter: Encounter, mover: Combatant, path: list[Box]) -> Text | None:
    ruler, start = ruler_of(encounter), box_of(mover)
    if mover.fears:
        feared = encounter.get(mover.fears)
        if min(ruler.distance(place, box_of(feared)) for place in path) < board.distance(
            encounter, mover, feared
        ):
            return msg(
                "{name} is too afraid to approach {feared}.", name=mover.label, feared=feared.label
            )
    if mover.turn.plan is Plan.WITHDRAW:
        foes = [box_of(foe) for foe in board.foes_of(encounter, mover) if foe.id != mover.holding]

        def nearest(place: Box) -> Fraction:
            return min((ruler.distance(place, foe) for foe in foes), default=Fraction(0))

        if nearest(path[-1]) < nearest(start):
            return msg("A withdrawal cannot bring {name} nearer to a foe.", name=mover.label)
    return None


def follow(scene: Scene, who: int, path: list[Box]) -> None:
    """Take a token along a path, and offer the attacks that this invites."""
    if scene.encounter.phase is not Phase.SETUP:
        offer(scene, list(openings_along(scene.encounter, scene[who], path)))
    shift(scene, who, path[-1].corner)


def shift(scene: Scene, who: int, to: Tile) -> None:
    """Move a token, dragging along the one that it holds."""
    mover = scene[who]
    scene.edit(who, tile=to)
    if not mover.holding or to == mover.tile:
        return
    encounter, victim = scene.encounter, scene[mover.holding]
    wanted = box_of(victim).shifted((to[0] - mover.tile[0], to[1] - mover.tile[1]))
    others = (box_of(each) for each in encounter.combatants if each is not victim and each.standing)
    if place := Room(board.board_of(encounter), others).nearest(wanted):
        scene.edit(victim.id, tile=place.corner)
        scene.say(msg("{name} drags {target} along.", name=mover.label, target=victim.label))


def push(scene: Scene, pusher: int, target: int, metres: int) -> None:
    encounter, pushed = scene.encounter, scene[target]
    place = box_of(pushed)
    if encounter.grid:
        away = box_of(scene[pusher]).heading(place)
        for _ in range(ruler_of(encounter).whole_tiles(metres)):
            if not board.why_no_room(encounter, place.shifted(away), target, pushed.holding):
                place = place.shifted(away)
        if place.corner == pushed.tile:
            scene.say(msg("There is no room to push {name} back.", name=pushed.label))
            return
    scene.say(msg("{name} is pushed back {metres} m.", name=pushed.label, metres=metres))
    shift(scene, target, place.corner)


def stop_at(scene: Scene, opening: Opening) -> None:
    """Take back the part of a move that an attack on the way has cut short."""
    mover = scene[opening.target]
    others = (
        box_of(each)
        for each in scene.encounter.combatants
        if each.id not in (mover.id, mover.holding) and each.standing
    )
    place = Room(board.board_of(scene.encounter), others).nearest(box_of(mover).at(opening.tile))
    shift(scene, mover.id, place.corner if place else mover.tile)
