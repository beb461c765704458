"""Moving on the grid: distance, the combat zone, drags and pushes."""

from itertools import pairwise

from msgspec.structs import replace

from touban.d2.fight.commands import Walk
from touban.d2.fight.events import Tone
from touban.d2.fight.scene import Scene
from touban.d2.fight.space import board
from touban.d2.fight.space.board import box_of, field_of, walker_of
from touban.d2.fight.space.openings import drop_later_openings, offer, openings_along
from touban.d2.fight.state import Combatant, Encounter, Opening
from touban.d2.fight.turns.economy import metres_left, wake, why_not_turn
from touban.d2.gear import ARMS_LENGTH
from touban.d2.mechanics.movement import Pace
from touban.d2.rulebook.rulings import Ruled
from touban.d2.stats import MAX_COUNT
from touban.d2.statuses.conditions import why_cannot_act, why_cannot_move
from touban.d2.statuses.states import Condition
from touban.d2.turn import Plan
from touban.errors import RuleError
from touban.grid.battlefield import Route, Walker
from touban.grid.ruler import Length
from touban.grid.tiles import Box, Tile, straight_path
from touban.text import Text, msg
from touban.typed import write_number


def walk(scene: Scene, command: Walk) -> None:
    """Move a combatant out of what is left of its turn's movement."""
    who, timed = command.actor, scene.encounter.begun
    strict = timed and not command.overrule
    if strict and (reason := why_cannot_walk(scene.encounter, scene[who])):
        raise RuleError(reason)
    wake(scene, who)
    encounter, mover = scene.encounter, scene[who]
    metres: Length = command.metres
    path, halted, left_zone = [], False, mover.turn.left_zone
    if command.to is not None:
        route = route_of(encounter, mover, command.to, strict=strict)
        path = route.places
        if strict and not command.full:
            path, halted, left_zone = _cut_at_zone(encounter, mover, path)
        _check_path(encounter, mover, path, strict)
        route = route.first(len(path))
        metres = field_of(encounter).cost(route)
        if timed and _breaks_away(encounter, mover, route):
            scene.edit(who, pace=Pace.APPROACH)
    if strict and metres > (left := metres_left(encounter, scene[who])):
        raise RuleError(
            msg(
                "That is {metres} m, and {name} has {left} m of movement left.",
                metres=write_number(metres),
                name=mover.label,
                left=write_number(left),
            )
        )
    scene.say(
        msg("{name} moves {metres} m.", name=mover.label, metres=write_number(metres)),
        Tone.MOVE,
        who=(who,),
    )
    if timed:
        moved_cm = min(mover.turn.moved_cm + int(100 * metres), MAX_COUNT)
        scene.edit_turn(who, moved_cm=moved_cm, left_zone=left_zone)
    if path:
        if timed:
            offer(scene, openings_along(scene.encounter, scene[who], path))
        shift(scene, who, path[-1].corner)
    if halted:
        scene.edit_turn(who, stopped=True)
        halt = msg(
            "Coming within {metres} m of the fighting ends {name}’s move.",
            name=mover.label,
            metres=board.ZONE_METRES,
        )
        scene.say(halt, Tone.REASON, Ruled.COMBAT_ZONE)
    for each in encounter.combatants:
        if not mover.sees(each) and each.standing and any(map(box_of(each).overlaps, path)):
            met = msg(
                "{name} walks into {hidden}, whom the players cannot see. To bar the way, undo "
                "this and show the token.",
                name=mover.label,
                hidden=each.label,
            )
            scene.say(met, Tone.WARNING)


def why_cannot_walk(encounter: Encounter, mover: Combatant) -> Text | None:
    """Say why a combatant cannot move at all just now, if it cannot."""
    if reason := why_cannot_act(mover.character) or why_not_turn(encounter, mover):
        return reason
    if mover.character.layers(Condition.PRONE):
        return why_cannot_move(mover.character)
    if not metres_left(encounter, mover):
        return msg("{name} has no move left this turn.", name=mover.label)
    return None


def route_of(encounter: Encounter, mover: Combatant, to: Tile, *, strict: bool) -> Route:
    """Find the way that a walk takes. Where there is none, only the GM may send it straight on."""
    walker = walker_of(encounter, mover)
    goal = walker.box.at(to)
    # The combat zone may halt a walk that is aimed at a foe before it gets there.
    walker = replace(walker, blockers=tuple(b for b in walker.blockers if not b.overlaps(goal)))
    if route := field_of(encounter).route(walker, to):
        return route
    if strict:
        no_way = msg("{name} has no way to get there.", name=mover.label)
        raise RuleError(board.why_no_space(encounter, goal, mover.id, mover.holding) or no_way)
    return Route(walker.box, straight_path(walker.box, to))


def _breaks_away(encounter: Encounter, mover: Combatant, route: Route) -> bool:
    """Say whether a move at combat pace gets out of the combat zone, which restores the faster."""
    if mover.pace is not Pace.COMBAT:
        return False
    zone = list(pairwise(board.zone_along(encounter, mover, [route.start, *route.places])))
    if (True, False) not in zone:
        return False
    way_out = route.first(zone.index((True, False)) + 1)
    return field_of(encounter).cost(way_out) <= metres_left(encounter, mover)


def _cut_at_zone(
    encounter: Encounter, mover: Combatant, path: list[Box]
) -> tuple[list[Box], bool, bool]:
    """End a path at its first step into the combat zone.

    Also says whether there was such a step, and whether the mover has left the zone this turn.
    """
    left = mover.turn.left_zone
    zone = board.zone_along(encounter, mover, [box_of(mover), *path])
    for steps, (was_inside, inside) in enumerate(pairwise(zone), 1):
        left |= was_inside and not inside
        if inside and not was_inside and (left or mover.pace is Pace.APPROACH):
            while steps > 1 and board.why_no_space(encounter, path[steps - 1], mover.id):
                steps -= 1
            return path[:steps], True, left
    return path, False, left


def _check_path(encounter: Encounter, mover: Combatant, path: list[Box], strict: bool) -> None:
    if not path:
        raise RuleError(msg("{name} is already there.", name=mover.label))
    reason = board.why_no_space(encounter, path[-1], mover.id, mover.holding)
    if reason := reason or (why_wrong_way(encounter, mover, path) if strict else None):
        raise RuleError(reason)


def why_wrong_way(encounter: Encounter, mover: Combatant, path: list[Box]) -> Text | None:
    """Say why fear or a withdrawal bars a path, if it does."""
    ruler, start = encounter.settings.ruler, box_of(mover)
    if mover.fears and mover.sees(feared := encounter.get(mover.fears)):
        closest = min(ruler.distance(place, box_of(feared)) for place in path)
        if closest < board.distance(encounter, mover, feared):
            return msg(
                "{name} is too afraid to approach {feared}.", name=mover.label, feared=feared.label
            )
    if mover.turn.plan is Plan.WITHDRAW:
        foes = board.foes_in_the_way(encounter, mover)

        def nearest(place: Box) -> Length:
            return min((ruler.distance(place, foe) for foe in foes), default=0)

        if min(map(nearest, path)) < nearest(start):
            return msg("A withdrawal cannot bring {name} nearer to a foe.", name=mover.label)
    return None


def shift(scene: Scene, who: int, to: Tile) -> None:
    """Move a token, dragging along the one that it holds."""
    mover = scene[who]
    scene.edit(who, tile=to)
    if mover.holding and to != mover.tile and _bring_along(scene, who, mover.tile):
        victim = scene[mover.holding].label
        scene.say(
            msg("{name} drags {target} along.", name=mover.label, target=victim),
            who=(who, mover.holding),
        )


def _bring_along(scene: Scene, holder: int, start: Tile, end: Tile | None = None) -> bool:
    """Move a victim as far as its holder went, to a free place beside it, if there is one."""
    mover = scene[holder]
    assert mover.holding
    victim, beside = box_of(scene[mover.holding]), box_of(mover).at(end or mover.tile)
    wanted = victim.shifted((beside.x - start[0], beside.y - start[1]))
    field = field_of(scene.encounter)
    dragged = Walker(victim, flies=scene[mover.holding].character.flies)
    for place in field.places_beside(beside, wanted, _others(scene, holder, mover.holding)):
        if field.reaches(beside, place, ARMS_LENGTH) and field.route(dragged, place.corner):
            scene.edit(mover.holding, tile=place.corner)
            return True
    return False


def _others(scene: Scene, mover: int, dragged: int | None) -> list[Box]:
    others = board.in_the_way(scene.encounter, scene[mover])
    return [box_of(each) for each in others if each.id != dragged]


def push(scene: Scene, pusher: Combatant, target: int, metres: int) -> None:
    """Push a target straight away from the pusher, as far as there is room."""
    encounter, pushed = scene.encounter, scene[target]
    place = box_of(pushed)
    if encounter.grid:
        away = box_of(pusher).heading(place)
        field, walker = field_of(encounter), Walker(place, flies=pushed.character.flies)
        tiles = min(field.ruler.whole_tiles(metres), max(field.columns, field.rows))
        end = place.x + tiles * away[0], place.y + tiles * away[1]
        for step in field.clear_part(walker, straight_path(place, end)):
            if board.why_no_space(encounter, step, target, pushed.holding):
                break
            place = step
        if place.corner == pushed.tile:
            scene.say(msg("There is no room to push {name} back.", name=pushed.label))
            return
    scene.say(
        msg("{name} is pushed back {metres} m.", name=pushed.label, metres=metres), who=(target,)
    )
    shift(scene, target, place.corner)


def is_on_the_move(scene: Scene, opening: Opening) -> bool:
    """Say whether an opening arose in the middle of a move, and not where its target stands."""
    return opening.braced or scene[opening.target].tile != opening.tile


def cut_short(scene: Scene, opening: Opening) -> None:
    """End what the target of an opening was doing. A mover goes back to where the blow fell."""
    if opening in scene.cut_short:
        return
    scene.cut_short.add(opening)
    mover = scene[opening.target]
    if is_on_the_move(scene, opening):
        taken, field = _others(scene, mover.id, mover.holding), field_of(scene.encounter)
        places = field.vacancies(box_of(mover).at(opening.tile), taken, flies=mover.character.flies)
        end = next(places, box_of(mover)).corner
        scene.edit(mover.id, tile=end, turn=replace(mover.turn, stopped=True))
        if mover.holding:
            _bring_along(scene, mover.id, mover.tile, end)
    drop_later_openings(scene, opening)


def leave_behind(scene: Scene, opening: Opening) -> None:
    """Put a dragged victim back where a blow broke its holder's grip, if one did."""
    mover = scene[opening.target]
    if mover.holding and not mover.character.layers(Condition.HOLDING):
        _bring_along(scene, mover.id, mover.tile, opening.tile)
