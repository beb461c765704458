"""Who stands in the area of a move, and the shapes of techniques (範圍攻擊)."""

from touban.d2.fight.move import Attempt, Cover
from touban.d2.fight.space.board import board_of, box_of, distance, field_of
from touban.d2.fight.state import Combatant
from touban.d2.gear import Affects, AreaShape
from touban.d2.riders import Does
from touban.grid.tiles import Box, Step, straight_path
from touban.text import Text, msg
from touban.typed import write_number

_CENTRES_TRIED = 12


def catchable(attempt: Attempt) -> list[Combatant]:
    """List those whom an area could catch, the unconscious included. Most catch only foes."""
    everyone = attempt.encounter.combatants if attempt.encounter.grid else ()
    return [each for each in everyone if attempt.is_meant_for(each) and not each.character.gone]


def centre_of(attempt: Attempt) -> Box:
    """Give the tile that an area is aimed at: as declared, or else a near one that catches most.

    An area that spares nobody is aimed at most foes and fewest allies.
    """
    assert attempt.technique
    ruler, origin = attempt.encounter.settings.ruler, box_of(attempt.actor)
    if attempt.technique.area is AreaShape.AROUND:
        return origin
    if attempt.act.to:
        return Box(*attempt.act.to)
    spared = attempt.actor.side if attempt.technique.affects is Affects.ANYONE else None
    tiles = (_nearest_tile(origin, each) for each in catchable(attempt) if each.side is not spared)
    allowed = (tile for tile in tiles if not _why_not_there(attempt, tile))
    nearest = sorted(allowed, key=lambda tile: ruler.distance(origin, tile))[:_CENTRES_TRIED]

    def worth(tile: Box) -> int:
        caught = _caught(attempt, technique_cover(attempt, tile))
        return sum(-1 if each.side is spared else 1 for each in caught)

    return max(nearest, key=worth, default=Box(*origin.corner))


def _nearest_tile(origin: Box, combatant: Combatant) -> Box:
    box = box_of(combatant)
    return Box(
        min(max(origin.x, box.x), box.x + box.width - 1),
        min(max(origin.y, box.y), box.y + box.height - 1),
    )


def why_not_aimed_there(attempt: Attempt) -> Text | None:
    """Refuse a burst whose declared centre is out of range or behind a wall."""
    centre = attempt.act.to
    return _why_not_there(attempt, Box(*centre)) if centre and attempt.encounter.grid else None


def _why_not_there(attempt: Attempt, centre: Box) -> Text | None:
    technique, ruler, origin = (
        attempt.technique,
        attempt.encounter.settings.ruler,
        box_of(attempt.actor),
    )
    assert technique
    if technique.area is AreaShape.BURST and not field_of(attempt.encounter).in_line(
        origin, centre
    ):
        return msg("That tile is behind a wall or an obstacle.")
    limited = technique.area is AreaShape.BURST and technique.range_cm
    if not limited or ruler.reaches(origin, centre, technique.range):
        return None
    return msg(
        "That tile is {metres} m away, and this reaches {reach} m.",
        metres=write_number(ruler.distance(origin, centre)),
        reach=write_number(technique.range),
    )


def in_area(attempt: Attempt) -> list[Combatant]:
    """List those whom a move's area catches.

    If a technique pushes, the farthest go first, and so make room for those in front of them.
    """
    assert attempt.move.covers
    caught = _caught(attempt, attempt.move.covers(attempt))
    if attempt.technique and any(each.does is Does.PUSH for each in attempt.technique.riders):
        caught.sort(key=lambda each: -distance(attempt.encounter, attempt.actor, each))
    return caught


def area_tiles(attempt: Attempt) -> list[Box]:
    """List the tiles of an area that starts from the one who makes it, for drawing."""
    origin, move = box_of(attempt.actor), attempt.move
    if reach := move.reach(attempt):
        span = attempt.encounter.settings.ruler.whole_tiles(reach)
        near = origin.around(Box(0, 0, span, span))
    else:
        near = origin.spanning(origin.at(attempt.act.to or origin.corner))
    tiles = near.within(board_of(attempt.encounter)).tiles()
    covered = filter(move.covers(attempt), tiles) if move.covers else ()
    return [tile for tile in covered if not origin.overlaps(tile)]


def _caught(attempt: Attempt, covers: Cover) -> list[Combatant]:
    return [each for each in catchable(attempt) if covers(box_of(each))]


def technique_cover(attempt: Attempt, tile: Box | None = None) -> Cover:
    """Give the area of a technique as it is aimed, or as it would be if aimed at a tile."""
    assert attempt.technique
    centre = tile or centre_of(attempt)
    area, metres = attempt.technique.area, attempt.technique.radius
    field, origin = field_of(attempt.encounter), box_of(attempt.actor)
    ruler = field.ruler
    if area in (AreaShape.BURST, AreaShape.AROUND):
        return lambda box: field.reaches(centre, box, metres)
    aim = origin.offset(centre)
    if aim == (0, 0):
        return lambda _: False
    board = board_of(attempt.encounter)
    ray = _ray(aim, min(ruler.whole_tiles(metres), max(board.width, board.height)))
    start = Box(centre.x - aim[0], centre.y - aim[1])

    def covers(tile: Box) -> bool:
        if area is AreaShape.LINE:
            return start.offset(tile) in ray
        return _within_half_right_angle(aim, origin.offset(tile))

    return lambda box: (
        ruler.reaches(origin, box, metres)
        and any(covers(tile) and field.reaches(origin, tile, metres) for tile in box.tiles())
    )


def _ray(aim: Step, steps: int) -> set[Step]:
    times = -(-steps // max(map(abs, aim)))
    return {place.corner for place in straight_path(Box(0, 0), (aim[0] * times, aim[1] * times))}


def _within_half_right_angle(aim: Step, way: Step) -> bool:
    along, aside = aim[0] * way[0] + aim[1] * way[1], aim[0] * way[1] - aim[1] * way[0]
    return along > 0 and abs(aside) <= along
