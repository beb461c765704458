"""What a blow leaves behind besides damage: wounds, stun, and worn or spent gear."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from touban.dice.rolls import Procedure
from touban.kq import gear
from touban.kq.body import COVERED_BY, BodyPart
from touban.kq.character import Character
from touban.kq.effects import MAX_AMOUNT, Case, Stat
from touban.kq.game.combat.damage import Exchange, strikes_twice
from touban.kq.game.draft import Draft
from touban.kq.game.reasons import whole
from touban.kq.game.state import Thing
from touban.kq.game.world.inventory import take
from touban.kq.game.world.surroundings import put_down
from touban.kq.health import wound
from touban.kq.items import MELEE_WEAPONS, Item, ItemKind, Slot
from touban.kq.modifiers import is_empty
from touban.kq.words import PARTS
from touban.text import msg, msg_in

WEAR_CHANCE = 30
DESTROYS = MAX_AMOUNT + 1
_BURST_FANG = ((195, DESTROYS), (150, 8), (100, 4))  # Initial RP, and the durability that it takes


def guarding_with(character: Character, exchange: Exchange) -> Item | None:
    """What 格挡 or 剑切 meets this attack with."""
    held = [item for item in character.items if item.slot]
    weapon = next((item for item in held if item.kind in MELEE_WEAPONS), None)
    if Case.MELEE in exchange.situation and character.is_armed("parry"):
        return next((item for item in held if item.kind is ItemKind.SHIELD), weapon)
    return weapon if Case.RANGED in exchange.situation and character.is_armed("deflect") else None


def wound_and_wear(draft: Draft, exchange: Exchange, audience: Iterable[int]) -> None:
    """Armour that breaks does so after the attack, so it still covers for a second blow."""
    command, victim = exchange.command, exchange.defender
    defender, first = draft.character(victim), command.parts or (BodyPart.BODY,)
    blows = [first, command.second_parts or first] if strikes_twice(draft, exchange) else [first]
    burst = _burst(draft, exchange)
    pierces = draft.character(exchange.attacker).is_armed("blood_slash") or burst == DESTROYS
    loss = burst or (0 if guarding_with(defender, exchange) else 1)
    worn: Counter[Item] = Counter()
    wounded = set()
    for parts in blows:
        covers = {part: defender.equipped(COVERED_BY[part]) for part in parts}
        for part, armour in covers.items():
            if armour is None or pierces or _falls_short(armour, worn[armour], burst):
                wounded.add(part)
        worn.update({armour: loss for armour in covers.values() if armour and loss})
    for armour, amount in worn.items():
        wear(draft, victim, armour, amount)
    if new := [part for part in BodyPart if part in wounded]:
        for part in new:
            draft.put(victim, wound(draft.character(victim), part))
        names = tuple(PARTS[part] for part in new)
        draft.show(
            lambda view: msg("{name} is wounded: {parts}.", name=view.who(victim), parts=names),
            audience,
        )


def stun(draft: Draft, exchange: Exchange, audience: Iterable[int]) -> Procedure[None]:
    victim, chance = exchange.defender, whole(exchange.attacking(draft, Stat.STUN))
    if (yield from draft.chance("stun", msg_in("kq", "Stun"), victim, chance)):
        draft.put(victim, draft.character(victim), loses_turn=True, loses_response=True)
        draft.show(lambda view: msg("{name} is stunned.", name=view.who(victim)), audience)


def wear_guard(draft: Draft, defender: int, guard: Item) -> Procedure[None]:
    if any(item.id == guard.id for item in draft.character(defender).items):
        chance = 100 if guard.kind is ItemKind.SHIELD else WEAR_CHANCE
        yield from _maybe_wear(draft, defender, guard, chance)


def spend_weapons(draft: Draft, attacker: int, area: int, *, touched: bool) -> Procedure[None]:
    """`area` is where a thrown weapon lands. A clean miss has not `touched` anything."""
    character = draft.character(attacker)
    slots = (Slot.MAIN, Slot.OFF) if character.has("dual_mastery") else (Slot.MAIN,)
    for weapon in filter(None, map(character.equipped, slots)):
        if weapon.kind is ItemKind.THROWN:
            thrown = take(draft, attacker, weapon.id, 1)
            if thrown.recoverable:
                put_down(draft, area, Thing(0, thrown, owner=attacker, thrown=True))
        elif weapon.kind in MELEE_WEAPONS:
            yield from _maybe_wear(draft, attacker, weapon, WEAR_CHANCE if touched else 0)
        elif is_empty(weapon):
            label = msg("Breaking {item}", item=weapon.name)
            if (yield from draft.chance("break", label, attacker, WEAR_CHANCE)):
                wear(draft, attacker, weapon, DESTROYS)
        else:
            fired = replace(draft.character(attacker).item(weapon.id), loaded=weapon.loaded - 1)
            draft.put(attacker, gear.replace_item(draft.character(attacker), fired))


def wear(draft: Draft, holder: int, item: Item, amount: int) -> None:
    name, left = draft.name(holder), item.durability
    if amount >= DESTROYS or (left is not None and left <= amount):
        take(draft, holder, item.id, 1)
        draft.tell(holder, msg("{item} of {name} breaks.", item=item.name, name=name))
    elif left is not None:
        draft.put(holder, gear.wear(draft.character(holder), item.id, amount))
        text = msg(
            "{item} of {name} is down to durability {n}.",
            item=item.name,
            name=name,
            n=left - amount,
        )
        draft.tell(holder, text)


def _maybe_wear(draft: Draft, holder: int, item: Item, chance: int) -> Procedure[None]:
    label = msg("Wear of {item}", item=item.name)
    if item.durability is not None and (yield from draft.chance("wear", label, holder, chance)):
        wear(draft, holder, item, 1)


def _burst(draft: Draft, exchange: Exchange) -> int:
    if not draft.character(exchange.attacker).is_armed("burst_fang"):
        return 0
    overrule = exchange.command.gm_initial
    initial = exchange.initial.total if overrule is None else overrule
    return next((loss for least, loss in _BURST_FANG if initial >= least), 0)


def _falls_short(armour: Item, worn: int, burst: int) -> bool:
    return bool(burst) and armour.durability is not None and armour.durability - worn < burst
