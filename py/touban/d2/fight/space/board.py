"""What the grid shows about a fight: footprints, room, flanking and the combat zone."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from touban.d2.fight.state import Combatant, Encounter
from touban.d2.gear import UNARMED, Weapon
from touban.d2.statuses.conditions import why_cannot_act
from touban.d2.statuses.states import Condition
from touban.grid.battlefield import Battlefield, Walker
from touban.grid.ruler import Length
from touban.grid.tiles import MAX_BOARD_SIDE, Box, opposite
from touban.text import Text, msg

ZONE_METRES = 6  # 戰鬥區域


def field_of(encounter: Encounter) -> Battlefield:
    """Give the fight's board, which knows its walls."""
    return Battlefield(
        encounter.columns, encounter.rows, encounter.settings.ruler, encounter.terrain
    )


def in_the_way(encounter: Encounter, mover: Combatant) -> list[Combatant]:
    """List the others whose tiles a mover cannot share: neither the fallen nor the hidden."""
    everyone = encounter.combatants
    return [each for each in everyone if each.id != mover.id and each.standing and mover.sees(each)]


def foes_in_the_way(encounter: Encounter, mover: Combatant) -> list[Box]:
    """List where the foes of a mover stand, but for one that it drags."""
    others = (each for each in in_the_way(encounter, mover) if each.id != mover.holding)
    return [box_of(each) for each in others if each.side is not mover.side]


def walker_of(encounter: Encounter, mover: Combatant) -> Walker:
    """Describe a mover. Its foes block it, except one that it already overlaps."""
    box, foes = box_of(mover), foes_in_the_way(encounter, mover)
    return Walker(box, tuple(foe for foe in foes if not foe.overlaps(box)), mover.character.flies)


def box_of(combatant: Combatant) -> Box:
    """Give the tiles that a combatant covers."""
    (x, y), size = combatant.tile, combatant.character.footprint
    return Box(x, y, size.columns, size.rows)


def board_of(encounter: Encounter) -> Box:
    """Give the tiles of the whole board."""
    return Box(0, 0, encounter.columns, encounter.rows)


def board_for(encounter: Encounter, boxes: Iterable[Box]) -> Box:
    """Give the board, grown to hold some boxes as far as a board can."""
    columns, rows = encounter.columns, encounter.rows
    for box in boxes:
        columns, rows = max(columns, box.x + box.width), max(rows, box.y + box.height)
    return Box(0, 0, min(columns, MAX_BOARD_SIDE), min(rows, MAX_BOARD_SIDE))


def distance(encounter: Encounter, first: Combatant, second: Combatant) -> Length:
    """Measure the metres between two combatants' nearest tiles."""
    return encounter.settings.ruler.distance(box_of(first), box_of(second))


def foes_of(encounter: Encounter, combatant: Combatant) -> list[Combatant]:
    """List those on other sides who are awake and in the fight."""
    return [each for each in encounter.combatants if each.side != combatant.side and each.standing]


def melee_reach(combatant: Combatant) -> Length:
    """Give the metres within which a combatant threatens, with a weapon in hand or without."""
    return _longest(combatant.character.weapons)


@lru_cache(maxsize=256)
def _longest(weapons: tuple[Weapon, ...]) -> Length:
    reaches = (each.melee_reach for each in weapons if each.held and each.is_melee)
    return max(reaches, default=UNARMED.melee_reach)


def why_no_space(
    encounter: Encounter, box: Box, mover: int, dragged: int | None = None
) -> Text | None:
    """Say why a box is no place to stand, if it is not. The fallen can be stood on."""
    if not board_of(encounter).contains(box):
        return msg("That is off the edge of the grid.")
    who = encounter.get(mover)
    if encounter.terrain and not field_of(encounter).fits(box, flies=who.character.flies):
        return msg("A wall, an obstacle or water is in the way.")
    for each in in_the_way(encounter, who):
        if box.overlaps(box_of(each)) and each.id != dragged:
            return msg("{name} is standing there.", name=each.label)
    return None


def flanker(encounter: Encounter, attacker: Combatant, target: Combatant) -> Combatant | None:
    """Find an ally who threatens the target from the far side (夾擊)."""
    theirs = box_of(target)
    side = theirs.offset(box_of(attacker))
    for ally in encounter.combatants:
        if (
            ally.side is attacker.side
            and ally.id != attacker.id
            and opposite(side, theirs.offset(box_of(ally)))
            and field_of(encounter).reaches(box_of(ally), theirs, melee_reach(ally))
            and not why_cannot_act(ally.character)
            and not ally.character.layers(Condition.HELD)
        ):
            return ally
    return None


def zone_makers(encounter: Encounter, combatant: Combatant, near: Box) -> Iterator[Box]:
    """List the foes, and the allies close to a foe, whose combat zone touches `near`."""
    ruler, foes = encounter.settings.ruler, []
    for each in encounter.combatants:
        if each.side is not combatant.side and each.standing and combatant.sees(each):
            foes.append(box_of(each))
            if ruler.reaches(near, foes[-1], ZONE_METRES):
                yield foes[-1]

    for each in in_the_way(encounter, combatant):
        ally = box_of(each)
        is_near = each.side is combatant.side and ruler.reaches(near, ally, ZONE_METRES)
        if is_near and any(ruler.reaches(ally, foe, ZONE_METRES) for foe in foes):
            yield ally


def zone_along(encounter: Encounter, combatant: Combatant, path: list[Box]) -> Iterator[bool]:
    """Say for each place on a path whether it lies in the combat zone."""
    ruler, maker = encounter.settings.ruler, None
    for place in path:
        # Whoever covered the last place most likely covers this one, which spares a search.
        if not (maker and ruler.reaches(place, maker, ZONE_METRES)):
            maker = next(zone_makers(encounter, combatant, place), None)
        yield maker is not None


def in_zone(encounter: Encounter, combatant: Combatant) -> bool:
    """Say whether a combatant stands in the combat zone."""
    return any(zone_makers(encounter, combatant, box_of(combatant)))
