"""Who stands in the area of a technique (範圍攻擊)."""

from touban.d2.fight.move import Attempt
from touban.d2.fight.space.board import box_of, ruler_of
from touban.d2.fight.state import Combatant
from touban.grid.tiles import Box

_CENTRES_TRIED = 12


def foes_to_catch(attempt: Attempt) -> list[Combatant]:
    """List the foes that an area could catch, the unconscious included."""
    everyone = attempt.encounter.combatants if attempt.encounter.grid else ()
    return [
        each for each in everyone if each.side != attempt.actor.side and not each.character.gone
    ]


def centre_of(attempt: Attempt) -> Box:
    """Give an area's declared tile, or else that of the near foe with most foes around it."""
    if attempt.act.to:
        return Box(*attempt.act.to)
    ruler, origin = ruler_of(attempt.encounter), box_of(attempt.actor)
    tiles = (Box(*foe.tile) for foe in foes_to_catch(attempt))
    nearest = sorted(tiles, key=lambda tile: ruler.distance(origin, tile))[:_CENTRES_TRIED]
    return max(nearest, key=lambda tile: len(_around(attempt, tile)), default=origin)


def in_area(attempt: Attempt) -> list[Combatant]:
    """List the foes within a technique's radius."""
    return _around(attempt, centre_of(attempt))


def _around(attempt: Attempt, centre: Box) -> list[Combatant]:
    assert attempt.technique
    ruler, radius = ruler_of(attempt.encounter), attempt.technique.radius
    return [foe for foe in foes_to_catch(attempt) if ruler.reaches(centre, box_of(foe), radius)]
