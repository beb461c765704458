"""A whole map at once: from a game to its plans, and from plans into a game."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.game.commands import gm
from touban.kq.game.commands.setup import AreaPlan, Loot, SetMap
from touban.kq.game.draft import Draft
from touban.kq.game.gm.map_editing import edit_area, remove_area
from touban.kq.game.gm.templates import stack_maker
from touban.kq.game.knowledge.memory import miss_change
from touban.kq.game.setup.layout import lay_out
from touban.kq.game.setup.passages import Cell
from touban.kq.game.setup.starts import deal_out
from touban.kq.game.state import Area, Game, Thing
from touban.kq.game.world.surroundings import point_out, put_down, require_spot
from touban.kq.items import Item
from touban.kq.sheet import MAX_AREAS, MAX_COORDINATE
from touban.text import msg
from touban.typed import fold


def plans_of(game: Game) -> tuple[AreaPlan, ...]:
    """Describe a game's map, without its traps and what players have left in it."""
    names = {area.id: area.name for area in game.areas}
    return tuple(
        AreaPlan(
            area.name,
            (area.x, area.y),
            tuple(map(names.__getitem__, sorted(area.exits))),
            area.spots,
            tuple(_as_loot(thing) for thing in area.things if not thing.owner),
            area.description,
            area.note,
        )
        for area in game.areas
    )


def beyond_plans(game: Game) -> Iterator[str]:
    """Name the areas with more than their plans hold: traps, stashes, or loot of no template."""

    def plain(item: Item) -> Item:
        return replace(item, id=0, slot=None, count=1, poisoned=False)

    templates = {item.name: plain(item) for item in game.templates}
    for area in game.areas:
        odd = (e.owner or plain(e.item) != templates.get(e.item.name) for e in area.things)
        if area.traps or any(odd):
            yield area.name


def laid_out(plans: Sequence[AreaPlan], existing: Sequence[Area] = ()) -> tuple[AreaPlan, ...]:
    """Give a square to each plan that lacks one, around the `existing` areas, which stay put."""
    names = {area.id: fold(area.name) for area in existing}
    number = {
        name: at
        for at, name in enumerate(dict.fromkeys([*names.values(), *(fold(p.name) for p in plans)]))
    }
    pairs = [(names[area.id], names[other]) for area in existing for other in area.exits]
    pairs += [(fold(plan.name), fold(other)) for plan in plans for other in plan.exits or ()]
    exits: dict[int, set[int]] = {at: set() for at in number.values()}
    for one, other in pairs:
        if one != other and other in number:
            exits[number[one]].add(number[other])
            exits[number[other]].add(number[one])
    fixed = {number[names[area.id]]: (area.x, area.y) for area in existing}
    fixed |= {number[fold(plan.name)]: plan.cell for plan in plans if plan.cell}
    cells = lay_out(exits, fixed)
    return tuple(replace(plan, cell=cells[number[fold(plan.name)]]) for plan in plans)


def set_map(draft: Draft, command: SetMap) -> None:
    """Make the map as the plans say. An area that is rewritten keeps its traps and stashes."""
    ids = {fold(area.name): area.id for area in draft.areas.values()}
    planned = {fold(plan.name) for plan in command.areas}
    leaving = [ids.pop(name) for name in list(ids) if command.alone and name not in planned]
    if not planned or len(planned) < len(command.areas):
        raise RuleError(msg("A map needs at least one area, and no name twice."))
    if len(planned | ids.keys()) > MAX_AREAS:
        raise RuleError(msg("A map holds at most {n} areas.", n=MAX_AREAS))
    staying = [replace(area, exits=()) for area in map(draft.area, ids.values())]
    plans = {}
    for plan in laid_out(command.areas, staying):
        area = ids[fold(plan.name)] = ids.get(fold(plan.name)) or draft.new_id()
        draft.areas.setdefault(area, Area(area, plan.name))
        plans[area] = plan
    _move(draft, {area: plan.cell for area, plan in plans.items() if plan.cell}, leaving)
    _rewrite(draft, plans, ids)
    lying = (thing.item for area in draft.game.areas for thing in area.things if not thing.owner)
    make = stack_maker(draft, lying)
    for area, plan in plans.items():
        if plan.loot is not None:
            _stock(draft, area, plan.loot, make)
    displaced = [each.id for each in draft.players.values() if each.area in leaving]
    deal_out(draft, displaced, list(ids.values()), command.seed)
    for area in leaving:
        remove_area(draft, gm.RemoveArea(area))
    draft.note(msg("The GM sets up the map. Areas: {n}.", n=len(draft.areas)))


def _move(draft: Draft, cells: dict[int, Cell], leaving: list[int]) -> None:
    """Move areas all at once, so that two can change places."""
    for area, (x, y) in cells.items():
        if max(abs(x), abs(y)) > MAX_COORDINATE:
            raise RuleError(msg("That is off the edge of the map."))
        if (x, y) != (draft.area(area).x, draft.area(area).y):
            miss_change(draft, area)
            draft.change_area(area, x=x, y=y)
    first: dict[Cell, Area] = {}
    for each in draft.areas.values():
        if each.id not in leaving and first.setdefault((each.x, each.y), each) is not each:
            names = first[each.x, each.y].name, each.name
            raise RuleError(msg("These areas are in the same square: {names}.", names=names))


def _rewrite(draft: Draft, plans: dict[int, AreaPlan], ids: dict[str, int]) -> None:
    """Edit each area. An exit closes only if both its ends list their exits, and omit it."""
    listed = {area for area, plan in plans.items() if plan.exits is not None}
    exits = {area: set(draft.area(area).exits) - listed for area in listed}
    for area in listed:
        for name in plans[area].exits or ():
            if fold(name) not in ids:
                raise RuleError(msg("There is no area called {name}.", name=name))
            exits[area].add(other := ids[fold(name)])
            exits.get(other, set()).add(area)
    for area, plan in plans.items():
        old = draft.area(area)
        edit = gm.EditArea(
            area,
            plan.name,
            old.exits if exits.get(area) in (None, set(old.exits)) else tuple(sorted(exits[area])),
            old.description if plan.description is None else plan.description,
            old.spots if plan.spots is None else plan.spots,
            old.note if plan.note is None else plan.note,
        )
        edit_area(draft, edit)


def _stock(draft: Draft, area: int, loot: tuple[Loot, ...], make: Callable[[Loot], Item]) -> None:
    """Make this the GM's loot in an area. What is there already stays as it is."""
    wanted, kept = Counter(loot), []
    for thing in draft.area(area).things:
        if thing.owner or wanted[_as_loot(thing)] > 0:
            kept.append(thing)
            wanted[_as_loot(thing)] -= not thing.owner
    draft.change_area(area, things=tuple(kept))
    in_view = []
    for each in wanted.elements():
        require_spot(draft.area(area), each.spot)
        item = make(each)
        put_down(draft, area, Thing(0, item, each.needs, each.spot))
        in_view += [] if each.needs else [item]
    point_out(draft, [each.id for each in draft.living_in(area)], in_view)


def _as_loot(thing: Thing) -> Loot:
    return Loot(thing.item.name, thing.item.count, thing.needs, thing.spot, thing.item.poisoned)
