"""What a blow leaves behind besides damage: wounds, stun, and worn or spent gear."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from touban.dice.rolls import Procedure
from touban.kq.body import COVERED_BY, BodyPart
from touban.kq.character import Character
from touban.kq.effects import Stat
from touban.kq.game.combat.damage import Exchange, second_blows
from touban.kq.game.draft import Draft
from touban.kq.game.events import who
from touban.kq.game.state import Thing
from touban.kq.game.world.inventory import take
from touban.kq.game.world.surroundings import put_down
from touban.kq.items import MELEE_WEAPONS, WEAR, WEAR_CHANCE, Item, ItemKind, Slot
from touban.kq.mechanics import gear
from touban.kq.mechanics.health import wound
from touban.kq.mechanics.modifiers import is_empty, second_weapon_share, whole
from touban.kq.skills.skill import DESTROYS, Breach
from touban.kq.words import PARTS
from touban.text import msg, msg_in


def guarding_with(character: Character, exchange: Exchange) -> Item | None:
    """Find the item with which a skill meets this attack."""
    guards = character.hooks(lambda each: each.guards_with)
    return next(filter(None, (guard(character, exchange.situation) for guard in guards)), None)


def wound_and_wear(draft: Draft, exchange: Exchange, audience: Iterable[int]) -> None:
    """Wound the bare parts that a hit strikes, and wear the armour on the others.

    Armour that breaks does so after the attack, so it still covers for a second blow.
    """
    command, victim = exchange.command, exchange.defender
    defender, first = draft.character(victim), command.parts or (BodyPart.BODY,)
    blows = [first, *(command.second_parts or first for _ in second_blows(draft, exchange))]
    breaches = _breaches(draft, exchange)
    burst = max((each.loss for each in breaches), default=0)
    pierces = any(each.pierces for each in breaches)
    loss = burst or (0 if guarding_with(defender, exchange) else WEAR)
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
        draft.tell(audience, msg("{name} is wounded: {parts}.", name=who(victim), parts=names))


def stun(draft: Draft, exchange: Exchange, audience: Iterable[int]) -> Procedure[None]:
    """Roll whether a hit stuns."""
    victim, chance = exchange.defender, whole(exchange.attacking(draft, Stat.STUN))
    if (yield from draft.chance("stun", msg_in("kq", "Stun"), victim, chance)):
        draft.put(victim, draft.character(victim), loses_turn=True, loses_response=True)
        draft.tell(audience, msg("{name} is stunned.", name=who(victim)))


def wear_guard(draft: Draft, defender: int, guard: Item) -> Procedure[None]:
    """Wear the item that met a hit: a shield always, a weapon by chance."""
    if any(item.id == guard.id for item in draft.character(defender).items):
        chance = 100 if guard.kind is ItemKind.SHIELD else WEAR_CHANCE
        yield from _maybe_wear(draft, defender, guard, chance)


def spend_weapons(draft: Draft, attacker: int, area: int, *, touched: bool) -> Procedure[None]:
    """Throw, fire or wear each weapon that an attack used.

    `area` is where a thrown one lands. A clean miss has not `touched` anything.
    """
    character = draft.character(attacker)
    slots = (Slot.MAIN, Slot.OFF) if second_weapon_share(character) else (Slot.MAIN,)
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
    """Take durability from an item, break it at 0, and tell its holder."""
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
        wear(draft, holder, item, WEAR)


def _breaches(draft: Draft, exchange: Exchange) -> list[Breach]:
    overrule = exchange.command.gm_initial
    initial = exchange.initial.total if overrule is None else overrule
    tables = draft.character(exchange.attacker).hooks(lambda each: each.breaches)
    return [next((each for each in table if initial >= each.least), Breach()) for table in tables]


def _falls_short(armour: Item, worn: int, burst: int) -> bool:
    return bool(burst) and armour.durability is not None and armour.durability - worn < burst
