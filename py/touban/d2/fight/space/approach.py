"""Places to suggest to one whose target is out of reach. The rules then judge the walk."""

from touban.d2.fight.move import Attempt
from touban.d2.fight.space.board import box_of, field_of, walker_of, why_no_space
from touban.d2.fight.state import Combatant, Encounter
from touban.d2.fight.turns.economy import metres_left
from touban.grid.tiles import Box


def nearest_in_reach(attempt: Attempt, target: Combatant) -> Box | None:
    """Find the free place, the shortest walk away, from which a move reaches its target."""
    encounter, actor, field = attempt.encounter, attempt.actor, field_of(attempt.encounter)
    start, goal, reach = box_of(actor), box_of(target), attempt.move.reach(attempt)
    if reach is None:
        reach = (field.columns + field.rows) * field.ruler.tile_metres
    span = field.ruler.whole_tiles(reach)
    near = goal.shifted((1 - span - start.width, 1 - span - start.height))
    near = near.spanning(goal.shifted((span, span)))

    def suits(place: Box) -> bool:
        return field.reaches(place, goal, reach) and _is_free(encounter, actor, place)

    route = field.route_into(walker_of(encounter, actor), near, suits)
    return route.end if route else None


def as_far_as_can_be(encounter: Encounter, mover: Combatant, goal: Box) -> Box | None:
    """Find the last free place on the way to a goal that this turn's movement gets to."""
    field, walker = field_of(encounter), walker_of(encounter, mover)
    left, route = metres_left(encounter, mover), field.route(walker, goal.corner)
    for place in route.places[: left // field.ruler.tile_metres][::-1] if route else ():
        part = route if place == goal else field.route(walker, place.corner)
        if part and field.cost(part) <= left and _is_free(encounter, mover, place):
            return place
    return None


def _is_free(encounter: Encounter, mover: Combatant, place: Box) -> bool:
    return not why_no_space(encounter, place, mover.id, mover.holding)
