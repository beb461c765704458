"""What lies in an area, and what a newcomer sees of it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.game.draft import Draft
from touban.kq.game.state import MAX_THINGS, Area, Thing
from touban.kq.game.world.teams import forget_mate
from touban.kq.items import Item
from touban.kq.mechanics.checks import MISLAID
from touban.text import Text, msg, verbatim


def item_name(item: Item) -> Text:
    """Name a stack, with its count if it holds several."""
    if item.count == 1:
        return verbatim(item.name)
    return msg("{item} ×{n}", item=item.name, n=item.count)


def require_spot(area: Area, spot: str) -> None:
    """Refuse a place to search that the area lacks."""
    if spot and spot not in area.spots:
        raise RuleError(msg("{area} has no such place to search.", area=area.name))


def put_down(draft: Draft, area: int, thing: Thing) -> None:
    """Add a thing to an area, under a new id."""
    things = draft.area(area).things
    if len(things) >= MAX_THINGS:
        raise RuleError(msg("An area holds at most {n} things.", n=MAX_THINGS))
    thing = replace(thing, id=draft.new_id(), item=replace(thing.item, id=0, slot=None))
    draft.change_area(area, things=(*things, thing))


def find_thing(draft: Draft, area: int, thing: int) -> Thing:
    """Find a thing in an area, or refuse."""
    for each in draft.area(area).things:
        if each.id == thing:
            return each
    raise RuleError(msg("That thing is not there."))


def lift(draft: Draft, area: int, thing: int) -> Thing:
    """Take a thing out of an area, and return it."""
    found = find_thing(draft, area, thing)
    draft.change_area(area, things=tuple(t for t in draft.area(area).things if t is not found))
    return found


def mislay_thrown(draft: Draft, thrower: int) -> None:
    """Make the weapons that a thrower walks away from need a search."""
    area = draft.area_of(thrower)
    if any(thing.thrown and thing.owner == thrower for thing in area.things):
        things = tuple(
            replace(thing, needs=MISLAID) if thing.thrown and thing.owner == thrower else thing
            for thing in area.things
        )
        draft.change_area(area.id, things=things)


def point_out(draft: Draft, viewers: Sequence[int], items: Iterable[Item]) -> None:
    """Tell viewers of items in plain view."""
    if viewers and (names := tuple(map(item_name, items))):
        draft.tell(viewers, msg("In plain view: {items}.", items=names))


def list_remains(draft: Draft, viewers: Sequence[int], body: int) -> None:
    """Tell viewers what a body carries, as they can only ask for what they know of."""
    if viewers and (names := tuple(map(item_name, draft.character(body).items))):
        draft.tell(viewers, msg("On the body: {items}.", items=names))


def describe(draft: Draft, party: list[int], new_to: list[int]) -> None:
    """Tell a party what lies in their area, and describe it to those who are `new_to` it."""
    if not party:
        return
    area = draft.area_of(party[0])
    if new_to and area.description:
        draft.tell(new_to, verbatim(area.description))
    if new_to and area.spots:
        draft.tell(new_to, msg("Places to search: {spots}.", spots=area.spots))
    point_out(draft, party, (thing.item for thing in area.things if not thing.needs))
    for body in [each for each in draft.players.values() if each.area == area.id]:
        if not body.alive:
            draft.tell(party, msg("The body of {name} lies here.", name=draft.name(body.id)))
            list_remains(draft, party, body.id)
            for member in party:
                forget_mate(draft, member, body.id)
