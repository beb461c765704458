"""Places to suggest to one whose target is out of reach. The rules then judge the walk."""

from collections.abc import Iterable

from touban.d2.fight.move import Attempt
from touban.d2.fight.space.board import box_of, ruler_of, why_no_room
from touban.d2.fight.state import Combatant, Encounter
from touban.d2.fight.turns.economy import metres_left
from touban.grid.tiles import Box, straight_path


def nearest_in_reach(attempt: Attempt, target: Combatant) -> Box | None:
    encounter, actor, ruler = attempt.encounter, attempt.actor, ruler_of(attempt.encounter)
    start, goal, reach = box_of(actor), box_of(target), attempt.move.reach(attempt) or 1
    span = ruler.whole_tiles(reach)
    near = goal.shifted((1 - span - start.width, 1 - span - start.height))
    near = near.spanning(goal.shifted((span, span)))
    across = range(max(0, near.x), min(near.x + near.width, encounter.columns))
    down = range(max(0, near.y), min(near.y + near.height, encounter.rows))
    places = sorted(
        (start.at((x, y)) for y in down for x in across),
        key=lambda box: (box.x - start.x) ** 2 + (box.y - start.y) ** 2,
    )
    return _first_free(encounter, actor, (box for box in places if ruler.reaches(box, goal, reach)))


def as_far_as_can_be(encounter: Encounter, mover: Combatant, goal: Box) -> Box | None:
    ruler, left, start = ruler_of(encounter), metres_left(encounter, mover), Box(*mover.tile)
    path = reversed(straight_path(box_of(mover), goal.corner))
    near = (box for box in path if ruler.distance(start, Box(*box.corner)) <= left)
    return _first_free(encounter, mover, near)


def _first_free(encounter: Encounter, mover: Combatant, places: Iterable[Box]) -> Box | None:
    free = (box for box in places if not why_no_room(encounter, box, mover.id, mover.holding))
    return next(free, None)
