"""The tints under the tokens: where one can walk, the combat zone, and what a move reaches."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

from touban.d2.fight.move import Attempt, Targets
from touban.d2.fight.moves.areas import area_tiles, centre_of
from touban.d2.fight.space.board import ZONE_METRES, box_of, field_of, walker_of, zone_makers
from touban.d2.fight.state import Combatant, Encounter, Phase
from touban.d2.fight.turns.economy import has_turn, metres_left
from touban.d2.gear import AreaShape
from touban.d2.mechanics.movement import Pace
from touban.grid.battlefield import Battlefield, Walker
from touban.grid.ruler import Ruler
from touban.grid.tiles import Box
from touban.ui.d2.table.map.drawing import outline

_MOST_TILES_TRACED = 700


def areas(encounter: Encounter, mover: Combatant | None, attempt: Attempt | None) -> dict[str, str]:
    """Draw each kind of area that there is."""
    field, paths = field_of(encounter), dict[str, str]()
    if mover is None:
        return paths
    if encounter.phase is not Phase.SETUP and has_turn(encounter, mover):
        paths["beyond"] = _beyond(field, walker_of(encounter, mover), metres_left(encounter, mover))
        if mover.pace is Pace.APPROACH:
            fighters = zone_makers(encounter, mover, field.board)
            zones = (around(field.ruler, each, ZONE_METRES, field.board) for each in fighters)
            paths["zone"] = outline(box for zone in zones for box in zone)
    if attempt:
        paths["reach"] = outline(_reach(attempt, box_of(mover)))
    return paths


@lru_cache(maxsize=2)
def _beyond(field: Battlefield, walker: Walker, metres: Fraction) -> str:
    """Draw the board with holes where a token can go."""
    return outline([field.board, *field.within(walker, metres)])


def _reach(attempt: Attempt, origin: Box) -> Iterable[Box]:
    move, technique = attempt.move, attempt.technique
    if move.covers:
        if technique and technique.area in (AreaShape.BURST, AreaShape.AROUND):
            return _in_reach(attempt.encounter, centre_of(attempt), technique.radius)
        return area_tiles(attempt)
    reach = None if move.targets is Targets.NONE else move.reach(attempt)
    return _in_reach(attempt.encounter, origin, reach) if reach else ()


def _in_reach(encounter: Encounter, origin: Box, metres: Fraction | int) -> Iterable[Box]:
    """Among walls, a long reach is shown only round the tokens that it gets to."""
    field = field_of(encounter)
    span = field.ruler.whole_tiles(metres)
    near = origin.around(Box(0, 0, span, span)).within(field.board)
    if field.is_open(near):
        return around(field.ruler, origin, metres, field.board)
    few = near.width * near.height <= _MOST_TILES_TRACED
    boxes = near.tiles() if few else map(box_of, encounter.combatants)
    return (box for box in boxes if field.reaches(origin, box, metres))


def around(ruler: Ruler, origin: Box, metres: Fraction | int, board: Box) -> Iterator[Box]:
    """List boxes that together cover the tiles within so many metres. They may leave the board."""
    across = min(ruler.whole_tiles(metres), max(board.width, board.height))
    down, point = 0, Box(0, 0)
    while across >= 0 and down < board.height:
        while down < board.height and ruler.reaches(point, Box(across, down + 1), metres):
            down += 1
        yield origin.shifted((-across, -down)).spanning(origin.shifted((across, down)))
        while across >= 0 and not ruler.reaches(point, Box(across, down + 1), metres):
            across -= 1
