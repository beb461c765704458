"""Tokens and areas as the grid's SVG draws them, in which a tile is `STEP` units."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from touban.d2.fight.move import Ask, Attempt, Targets
from touban.d2.fight.moves.areas import centre_of, in_area, tiles_in_area
from touban.d2.fight.moves.sweeps import area_tiles
from touban.d2.fight.space.board import ZONE_METRES, board_of, box_of, ruler_of, zone_makers
from touban.d2.fight.state import Combatant, Encounter, Phase
from touban.d2.fight.turns.economy import has_turn, metres_left
from touban.d2.gear import Area
from touban.d2.movement import Pace
from touban.grid.ruler import Ruler
from touban.grid.tiles import Box

STEP = 10


def outline(boxes: Iterable[Box]) -> str:
    scaled = ((STEP * box.x, STEP * box.y, STEP * box.width, STEP * box.height) for box in boxes)
    return "".join(f"M{x} {y}h{width}v{height}h-{width}z" for x, y, width, height in scaled)


def grid_lines(encounter: Encounter) -> str:
    width, height = STEP * encounter.columns, STEP * encounter.rows
    upright = (f"M{x} 0V{height}" for x in range(STEP, width, STEP))
    return "".join((*upright, *(f"M0 {y}H{width}" for y in range(STEP, height, STEP))))


def around(ruler: Ruler, origin: Box, metres: Fraction | int, board: Box) -> Iterator[Box]:
    """Boxes that together cover the tiles within so many metres, and may spill off the board."""
    across = min(ruler.whole_tiles(metres), max(board.width, board.height))
    down, point = 0, Box(0, 0)
    while across >= 0 and down < board.height:
        while down < board.height and ruler.reaches(point, Box(across, down + 1), metres):
            down += 1
        yield origin.shifted((-across, -down)).spanning(origin.shifted((across, down)))
        while across >= 0 and not ruler.reaches(point, Box(across, down + 1), metres):
            across -= 1


def _technique_area(attempt: Attempt, ruler: Ruler, board: Box) -> Iterable[Box]:
    assert attempt.technique
    if attempt.technique.area in (Area.LINE, Area.CONE):
        return tiles_in_area(attempt)
    return around(ruler, centre_of(attempt), attempt.technique.radius, board)


def areas(encounter: Encounter, mover: Combatant | None, attempt: Attempt | None) -> dict[str, str]:
    """The paths under the tokens: where one can walk, the combat zone, and what a move reaches."""
    ruler, board = ruler_of(encounter), board_of(encounter)
    paths = {"walk": outline([board])}
    if mover is None:
        return paths
    origin = box_of(mover)
    if encounter.phase is not Phase.SETUP and has_turn(encounter, mover):
        left = metres_left(encounter, mover)
        steps = around(ruler, origin, left, board) if left >= ruler.tile_metres else ()
        paths["walk"] = outline(steps)
        if mover.pace is Pace.APPROACH:
            fighters = zone_makers(encounter, mover, board)
            zone = (box for each in fighters for box in around(ruler, each, ZONE_METRES, board))
            paths["zone"] = outline(zone)
    if attempt and {Ask.FACING, Ask.DESTINATION}.intersection(attempt.move.asks):
        paths["reach"] = outline(area_tiles(attempt))
    elif attempt and attempt.move.finds_targets is in_area:
        paths["reach"] = outline(_technique_area(attempt, ruler, board))
    elif attempt and attempt.move.targets is not Targets.NONE:
        reach = attempt.move.reach(attempt)
        paths["reach"] = outline(around(ruler, origin, reach, board)) if reach else ""
    return paths
