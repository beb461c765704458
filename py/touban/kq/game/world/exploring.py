"""Searching, hiding and blockading."""

from msgspec.structs import replace

from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.character import MAX_ITEMS
from touban.kq.effects import Stat, Trigger
from touban.kq.game.combat.turn_order import end_blockade, pay_errand, require_calm
from touban.kq.game.commands import players as c
from touban.kq.game.commands.paying import pay_for
from touban.kq.game.draft import Draft
from touban.kq.game.events import where, who
from touban.kq.game.luck import roll_action
from touban.kq.game.reasons import by_gm, count_passives, reasons, summed
from touban.kq.game.state import Thing, without
from touban.kq.game.world.encounters import roll_encounters
from touban.kq.game.world.inventory import pick_up, receive
from touban.kq.game.world.surroundings import (
    describe,
    find_thing,
    item_name,
    lift,
    point_out,
    put_down,
    require_spot,
)
from touban.kq.game.world.traps import roll_traps
from touban.kq.mechanics.buffs import spend
from touban.kq.mechanics.costs import PRICES, carry_limit
from touban.kq.mechanics.modifiers import whole
from touban.kq.steps import Verb
from touban.kq.words import STATS
from touban.text import msg


def search(draft: Draft, command: c.Search) -> Procedure[None]:
    """Search an area or one place in it, then roll for its traps and for company."""
    actor, area = command.actor, draft.area_of(command.actor)
    require_spot(area, command.spot)
    there = [each for each in area.things if each.needs and each.spot in ("", command.spot)]
    yield from _search_for(draft, actor, there, command.adjust, command.spot)


def recover(draft: Draft, command: c.Recover) -> Procedure[None]:
    """Fetch a thrown weapon, with a search if its thrower has left and come back."""
    actor = command.actor
    thing = find_thing(draft, draft.player(actor).area, command.thing)
    if not thing.thrown or thing.owner != actor:
        raise RuleError(msg("{name} did not throw that.", name=draft.name(actor)))
    if not thing.needs:
        pick_up(draft, c.PickUp(actor, thing.id))
    else:
        require_calm(draft, actor)
        yield from _search_for(draft, actor, [thing])


def hide(draft: Draft, command: c.Hide) -> None:
    """Hide a player until they move or attack."""
    pay_for(draft, command.actor, Verb.HIDE)
    draft.change(command.actor, hidden=True)
    draft.tell(command.actor, msg("{name} hides.", name=who(command.actor)))


def blockade(draft: Draft, command: c.Blockade) -> None:
    """Bar one exit of the actor's area."""
    actor, to = command.actor, command.to
    require_next_door(draft, actor, to)
    pay_for(draft, actor, Verb.BLOCKADE)
    draft.change(actor, blocking=to)
    draft.show(actor, msg("{name} blockades the way to {area}.", name=who(actor), area=where(to)))


def lift_blockade(draft: Draft, command: c.LiftBlockade) -> None:
    """End the actor's own blockade."""
    end_blockade(draft, command.actor)


def other_action(draft: Draft, command: c.OtherAction) -> None:
    """Charge for an action that no rule covers, and tell those who would see it."""
    actor = command.actor
    if command.points > 0:
        pay_errand(draft, actor, command.points)
    draft.tell(
        (actor,) if command.secret else draft.witnesses(actor),
        msg("{name}: {text}", name=who(actor), text=command.text),
    )


def require_next_door(draft: Draft, actor: int, to: int) -> None:
    """Refuse an area to which no exit of the actor's area leads."""
    if to not in draft.area_of(actor).exits:
        raise RuleError(msg("{area} is not next door.", area=draft.area(to).name))


def _search_for(
    draft: Draft, actor: int, things: list[Thing], adjust: int = 0, spot: str = ""
) -> Procedure[None]:
    pay_for(draft, actor, Verb.SEARCH)
    initial = yield from roll_action(draft, actor, "search", PRICES[Verb.SEARCH].name)
    rp = initial.reasons + reasons(draft, actor, Stat.SEARCH) + by_gm(adjust)
    draft.put(actor, spend(draft.character(actor), Trigger.SEARCH))
    count_passives(draft)
    draft.show(
        actor,
        msg("{name} searches the {spot}.", name=who(actor), spot=spot)
        if spot
        else msg("{name} searches the area.", name=who(actor)),
        summed(STATS[Stat.SEARCH], rp),
    )
    finds = [thing for thing in things if thing.needs <= whole(rp)]
    if not finds:
        draft.tell(actor, msg("{name} finds nothing.", name=who(actor)))
    for thing in finds:
        _take_find(draft, actor, thing)
    # Something may have been dropped, or somebody killed, unnoticed since they came in.
    describe(draft, [actor], [])
    yield from roll_traps(draft, actor)
    if draft.player(actor).alive:
        party = tuple(each for each in draft.party(actor) if not draft.fight_of(each))
        yield from roll_encounters(draft, party)


def _take_find(draft: Draft, actor: int, thing: Thing) -> None:
    """Put a find in the pack if it fits, and otherwise leave it in plain view."""
    area, character = draft.player(actor).area, draft.character(actor)
    name, item = draft.name(actor), item_name(thing.item)
    lift(draft, area, thing.id)
    load = character.load + thing.item.weight * thing.item.count
    if load <= carry_limit(character, draft.settings) and len(character.items) < MAX_ITEMS:
        receive(draft, actor, thing.item, thing.owner)
        draft.tell(actor, msg("{name} finds {item}.", name=name, item=item))
    else:
        put_down(draft, area, replace(thing, needs=0, spot=""))
        text = msg("{name} finds {item}, which is too heavy and stays here.", name=name, item=item)
        draft.tell(actor, text)
        point_out(draft, without(draft.witnesses(actor), actor), (thing.item,))
