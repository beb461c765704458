"""Items changing hands, places and uses."""

from msgspec.structs import replace

from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.kq.body import BodyPart
from touban.kq.game.combat.turn_order import pay_errand
from touban.kq.game.commands import players as c
from touban.kq.game.commands.paying import pay_for
from touban.kq.game.draft import Draft
from touban.kq.game.events import who
from touban.kq.game.knowledge.sight import approach
from touban.kq.game.state import Thing
from touban.kq.game.world.surroundings import item_name, lift, put_down, require_spot
from touban.kq.items import CONSUMABLES, WEAPONS, Item, ItemKind, Slot
from touban.kq.mechanics import gear
from touban.kq.mechanics.costs import PRICES
from touban.kq.steps import Verb
from touban.kq.words import PARTS
from touban.text import msg


def take(draft: Draft, holder: int, item_id: int, count: int | None = None) -> Item:
    """Take some or all of a stack out of a pack."""
    character = draft.character(holder)
    item = character.item(item_id)
    count = item.count if count is None else count
    if not 1 <= count <= item.count:
        raise RuleError(msg("There are only {n} of {item}.", n=item.count, item=item.name))
    if count == item.count:
        character = gear.equip(character, item_id, None)
    draft.put(holder, gear.remove_item(character, item_id, count))
    return replace(item, count=count)


def receive(draft: Draft, taker: int, item: Item, last_holder: int = 0) -> None:
    """Put an item in a pack. Only its last holder still knows that it is poisoned."""
    item = replace(item, poison_known=item.poison_known and last_holder == taker)
    draft.put(taker, gear.add_item(draft.character(taker), item))


def equip(draft: Draft, command: c.Equip | c.Unequip) -> None:
    """Equip an item or put it away. Only weapons change for free in a fight."""
    actor, item = command.actor, draft.character(command.actor).item(command.item)
    if not item.slots:
        raise RuleError(msg("{item} cannot be equipped there.", item=item.name))
    if item.kind not in WEAPONS:
        pay_errand(draft, actor)
    if isinstance(command, c.Equip):
        slot: Slot | None = Slot.OFF if command.off_hand else item.slots[0]
        text = msg("{name} equips {item}.", name=draft.name(actor), item=item.name)
    else:
        slot = None
        text = msg("{name} puts {item} away.", name=draft.name(actor), item=item.name)
    draft.put(actor, gear.equip(draft.character(actor), item.id, slot))
    draft.tell(actor, text)


def use(draft: Draft, command: c.Use) -> Procedure[None]:
    """Consume one portion, or give it to someone. The user chooses the wounds that it closes."""
    actor, target = command.actor, command.target or command.actor
    if target != actor:
        approach(draft, actor, target)
    pay_errand(draft, actor, PRICES[Verb.USE_ITEM].points, combat=True)
    item = take(draft, actor, command.item, 1)
    cured = yield from _choose_wounds(draft, actor, draft.character(target).wounds, item)
    draft.put(target, gear.consume(draft.character(target), draft.settings, item, cured))
    draft.tell(
        (actor, target),
        msg("{name} consumes {item}.", name=who(actor), item=item.name)
        if target == actor
        else msg(
            "{name} uses {item} on {target}.", name=who(actor), item=item.name, target=who(target)
        ),
    )
    if item.poisoned:
        draft.tell(target, msg("{name} is poisoned.", name=who(target)))
    elif cured:
        tell_of_cure(draft, actor, target, cured)


def tell_of_cure(draft: Draft, healer: int, patient: int, cured: tuple[BodyPart, ...]) -> None:
    """Tell a healer and their patient which wounds have closed."""
    parts = tuple(PARTS[part] for part in cured)
    text = msg("{name} is no longer wounded in the {parts}.", name=who(patient), parts=parts)
    draft.tell((healer, patient), text)


def _choose_wounds(
    draft: Draft, user: int, wounds: tuple[BodyPart, ...], item: Item
) -> Procedure[tuple[BodyPart, ...]]:
    if len(wounds) <= item.cures_wounds:
        return wounds
    chosen: tuple[BodyPart, ...] = ()
    question = msg("Which wound does {item} close?", item=item.name)
    while len(chosen) < item.cures_wounds:
        left = {part: PARTS[part] for part in wounds if part not in chosen}
        chosen += ((yield from draft.ask("wound", question, user, left)),)
    return chosen


def give(draft: Draft, command: c.Give) -> None:
    """Hand an item to someone whom the actor has noticed."""
    actor, target = command.actor, command.target
    approach(draft, actor, target)
    pay_errand(draft, actor)
    item = take(draft, actor, command.item, command.count)
    receive(draft, target, item)
    draft.tell(
        (actor, target),
        msg(
            "{name} gives {item} to {target}.",
            name=who(actor),
            item=item_name(item),
            target=who(target),
        ),
    )


def drop(draft: Draft, command: c.Drop) -> None:
    """Leave an item in plain view."""
    actor = command.actor
    item = take(draft, actor, command.item, command.count)
    put_down(draft, draft.player(actor).area, Thing(0, item, owner=actor))
    draft.show(actor, msg("{name} drops {item}.", name=who(actor), item=item_name(item)))


def stash(draft: Draft, command: c.Stash) -> None:
    """Hide an item in the area, where others need a search to find it."""
    actor, area = command.actor, draft.area_of(command.actor)
    require_spot(area, command.spot)
    pay_for(draft, actor, Verb.STASH)
    item = take(draft, actor, command.item)
    put_down(draft, area.id, Thing(0, item, max(1, command.needs), command.spot, actor))
    text = msg(
        "{name} stashes {item} in {area}.", name=who(actor), item=item_name(item), area=area.name
    )
    draft.tell(actor, text)


def within_reach(thing: Thing, player: int) -> bool:
    """Tell whether a thing is in plain view, or in the player's own stash."""
    return not thing.needs or (thing.owner == player and not thing.thrown)


def pick_up(draft: Draft, command: c.PickUp) -> None:
    """Take a thing that needs no search."""
    actor = command.actor
    thing = lift(draft, draft.player(actor).area, command.thing)
    if not within_reach(thing, actor):
        raise RuleError(msg("That has to be found by a search."))
    pay_errand(draft, actor)
    receive(draft, actor, thing.item, thing.owner)
    draft.tell(
        (actor,) if thing.needs else draft.witnesses(actor),
        msg("{name} picks up {item}.", name=who(actor), item=item_name(thing.item)),
    )


def loot_body(draft: Draft, command: c.LootBody) -> None:
    """Take an item from a body in the actor's area."""
    actor, body = command.actor, draft.player(command.target)
    if body.alive or body.area != draft.player(actor).area:
        raise RuleError(msg("The body of {name} is not here.", name=body.name))
    pay_errand(draft, actor)
    item = take(draft, body.id, command.item)
    receive(draft, actor, item)
    draft.tell(actor, msg("{name} picks up {item}.", name=who(actor), item=item_name(item)))


def poison(draft: Draft, command: c.Poison) -> None:
    """Poison food or medicine in the actor's pack."""
    actor, item = command.actor, draft.character(command.actor).item(command.item)
    if item.kind not in CONSUMABLES:
        raise RuleError(msg("{item} is neither food nor medicine.", item=item.name))
    pay_errand(draft, actor, PRICES[Verb.POISON].points)
    poisoned = replace(item, poisoned=True, poison_known=True)
    draft.put(actor, gear.replace_item(draft.character(actor), poisoned))
    if command.using is not None:
        take(draft, actor, command.using, 1)
    draft.tell(actor, msg("{name} poisons {item}.", name=who(actor), item=item.name))


def reload(draft: Draft, command: c.Reload) -> None:
    """Load a gun or a bow from the pack. Only a gun takes a turn in a fight."""
    actor, weapon = command.actor, draft.character(command.actor).item(command.item)
    if weapon.kind is ItemKind.GUN:
        pay_errand(draft, actor)
    draft.put(actor, gear.reload(draft.character(actor), weapon.id))
    draft.tell(actor, msg("{name} reloads {item}.", name=who(actor), item=weapon.name))
