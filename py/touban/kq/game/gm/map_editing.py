"""The GM's editing of the map and the settings."""

from itertools import count

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.game.commands import gm
from touban.kq.game.draft import Draft
from touban.kq.game.gm.templates import find_template, stack_of
from touban.kq.game.knowledge.memory import miss_change, miss_exit, see_gone
from touban.kq.game.state import Area, Thing, Trap, with_ids, without
from touban.kq.game.world import traps
from touban.kq.game.world.rounds import follow_round_limit
from touban.kq.game.world.surroundings import item_name, lift, point_out, put_down, require_spot
from touban.kq.sheet import MAX_AREAS, MAX_COORDINATE
from touban.text import msg, verbatim
from touban.typed import fold


def add_area(draft: Draft, command: gm.AddArea) -> None:
    """Add an area, in a free square unless the command names one."""
    if len(draft.areas) >= MAX_AREAS:
        raise RuleError(msg("A map holds at most {n} areas.", n=MAX_AREAS))
    x, y = _free_cell(draft, command.exits)
    area = Area(draft.new_id(), "", x, y)
    draft.areas[area.id] = area
    if command.x is not None and command.y is not None:
        move_area(draft, gm.MoveArea(area.id, command.x, command.y))
    edit_area(
        draft, gm.EditArea(area.id, command.name, command.exits, command.description, command.spots)
    )


def edit_area(draft: Draft, command: gm.EditArea) -> None:
    """Rewrite an area and its exits. Those who are in it read a new description at once."""
    area, name = draft.area(command.area), command.name.strip()
    if not name:
        raise RuleError(msg("An area needs a name."))
    others = (fold(each.name) for each in draft.areas.values() if each is not area)
    if name != area.name and fold(name) in others:
        raise RuleError(msg("There is an area called {name} already.", name=name))
    if (name, command.description) != (area.name, area.description):
        miss_change(draft, area.id)
    if command.description not in ("", area.description) and (present := draft.living_in(area.id)):
        draft.tell((each.id for each in present), verbatim(command.description))
    spots = tuple(dict.fromkeys(command.spots))
    # One new place for one that is gone is a renaming. Otherwise its things lie anywhere.
    gone, new = {*area.spots} - {*spots}, {*spots} - {*area.spots}
    renamed = new.pop() if len(gone) == len(new) == 1 else ""
    things = tuple(
        replace(each, spot=renamed) if each.spot in gone else each for each in area.things
    )
    draft.change_area(
        area.id,
        name=name,
        description=command.description,
        spots=spots,
        note=command.note,
        things=things,
    )
    _set_exits(draft, area.id, without(with_ids(command.exits), area.id))


def move_area(draft: Draft, command: gm.MoveArea) -> None:
    """Put an area in another free square."""
    cell = (command.x, command.y)
    if max(map(abs, cell)) > MAX_COORDINATE:
        raise RuleError(msg("That is off the edge of the map."))
    for other in draft.areas.values():
        if (other.x, other.y) == cell and other.id != command.area:
            raise RuleError(msg("{area} is there already.", area=other.name))
    miss_change(draft, command.area)
    draft.change_area(command.area, x=command.x, y=command.y)


def remove_area(draft: Draft, command: gm.RemoveArea) -> None:
    """Remove an empty area. It stays on the maps of those who do not see it go."""
    area = draft.area(command.area)
    if inside := tuple(each.name for each in draft.players.values() if each.area == area.id):
        raise RuleError(msg("First move these players out: {names}.", names=inside))
    miss_change(draft, area.id)
    _set_exits(draft, area.id, ())
    del draft.areas[area.id]
    for player in list(draft.players.values()):
        draft.forget(player.id, lambda memo: memo.about == area.id)
        if player.alive and player.area in area.exits:
            see_gone(draft, player.id, area.id)


def add_loot(draft: Draft, command: gm.AddLoot) -> None:
    """Put an item in an area, in plain view or to be searched for."""
    area = draft.area(command.area)
    require_spot(area, command.spot)
    item = stack_of(find_template(draft, command.template), command)
    put_down(draft, area.id, Thing(0, item, command.needs, command.spot))
    draft.note(msg("The GM puts {item} in {area}.", item=item_name(item), area=area.name))
    if not command.needs:
        point_out(draft, [each.id for each in draft.living_in(area.id)], (item,))


def remove_thing(draft: Draft, command: gm.RemoveThing) -> None:
    """Take a thing out of an area, telling nobody."""
    lift(draft, command.area, command.thing)


def add_trap(draft: Draft, command: gm.AddTrap) -> None:
    """Lay a trap that has no owner."""
    trap = Trap(0, command.name, command.trigger, command.evade, command.damage)
    traps.lay(draft, command.area, replace(trap, poisons=command.poisons, lasting=command.lasting))


def remove_trap(draft: Draft, command: gm.RemoveTrap) -> None:
    """Take a trap out of an area, telling nobody."""
    traps.remove(draft, command.area, command.trap)


def set_settings(draft: Draft, command: gm.SetSettings) -> None:
    """Replace the table settings."""
    draft.amend(settings=command.settings)
    draft.note(msg("The GM changes the table settings."))
    follow_round_limit(draft)


def set_language(draft: Draft, command: gm.SetLanguage) -> None:
    """Choose the language of reports."""
    draft.amend(language=command.language)


def rename_game(draft: Draft, command: gm.RenameGame) -> None:
    """Rename the game."""
    draft.amend(name=command.name)


def _set_exits(draft: Draft, area: int, exits: tuple[int, ...]) -> None:
    """Give an area exactly these exits, each of which leads both ways."""
    closed = without(draft.area(area).exits, *exits)
    for other in closed + without(exits, *draft.area(area).exits):
        miss_exit(draft, area, other)
    for other in closed:
        draft.change_area(other, exits=without(draft.area(other).exits, area))
    for other in exits:
        draft.change_area(other, exits=with_ids(draft.area(other).exits, area))
    draft.change_area(area, exits=exits)
    for player in list(draft.players.values()):
        if player.blocking and player.blocking not in draft.area(player.area).exits:
            draft.change(player.id, blocking=0)


def _free_cell(draft: Draft, exits: tuple[int, ...]) -> tuple[int, int]:
    beside = draft.area(exits[0]) if exits else Area(0, "")
    taken = {(area.x, area.y) for area in draft.areas.values()}
    cells = (
        (beside.x + dx, beside.y + dy)
        for ring in count()
        for along in range(ring + 1)
        for dx, dy in (
            (ring - along, along),
            (along - ring, along),
            (ring - along, -along),
            (along - ring, -along),
        )
    )
    return next(c for c in cells if c not in taken and max(map(abs, c)) <= MAX_COORDINATE)
