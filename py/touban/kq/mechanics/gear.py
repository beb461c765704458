"""A character's pack: equipping, wearing out, reloading and consuming. Points are paid apart."""

from collections.abc import Collection
from contextlib import suppress

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.body import HANDS, BodyPart
from touban.kq.character import MAX_ITEMS, Character, clamp_hundredths, fill_main_hand
from touban.kq.effects import HUNDREDTHS, MAX_NAME
from touban.kq.items import CONSUMABLES, SHOOTERS, WEAPONS, Item, ItemKind, Slot
from touban.kq.mechanics.buffs import arm
from touban.kq.mechanics.health import change_sp, heal, lose_hp, restore_hp
from touban.kq.settings import Settings
from touban.kq.skills import skill_with
from touban.kq.skills.skill import SkillTrait
from touban.kq.steps import numbered
from touban.text import Text, msg


def packed(items: tuple[Item, ...], item: Item, retired: int = 0) -> tuple[Item, ...]:
    """Add an item to the end of a pack. Stacks never merge: that would betray a poisoned one."""
    if len(items) >= MAX_ITEMS:
        raise RuleError(msg("A pack holds at most {n} kinds of item.", n=MAX_ITEMS))
    highest = max((retired, *(each.id for each in items)))
    return (*items, numbered((*items, replace(item, id=0, slot=None)), above=highest)[-1])


def add_item(character: Character, item: Item) -> Character:
    """Put an item in a character's pack."""
    return replace(character, items=packed(character.items, item, character.retired))


def replace_item(character: Character, item: Item) -> Character:
    """Put an item in the place of the one with its id."""
    items = tuple(item if each.id == item.id else each for each in character.items)
    return replace(character, items=items)


def remove_item(character: Character, item_id: int, count: int | None = None) -> Character:
    """Remove `count` from a stack, or all of it."""
    item = character.item(item_id)
    if count is not None and count < item.count:
        return replace_item(character, replace(item, count=item.count - count))
    kept = tuple(each for each in character.items if each is not item)
    return fill_main_hand(replace(character, items=kept, retired=max(character.retired, item_id)))


def equip(character: Character, item_id: int, slot: Slot | None) -> Character:
    """Put an item in a slot, or with None back in the pack, as is whatever held that slot."""
    item = character.item(item_id)
    if slot and slot not in item.slots:
        raise RuleError(msg("{item} cannot be equipped there.", item=item.name))
    if slot and (displaced := character.equipped(slot)):
        character = replace_item(character, replace(displaced, slot=None))
    character = fill_main_hand(replace_item(character, replace(item, slot=slot)))
    if slot and (fault := _grip_fault(character)):
        raise RuleError(fault)
    return character


def wear(character: Character, item_id: int, amount: int = 1) -> Character:
    """Take durability. At 0 the item breaks and is gone."""
    item = character.item(item_id)
    if item.durability is None:
        return character
    if item.count > 1:
        # The spares keep their durability.
        character = add_item(character, replace(item, count=item.count - 1))
    if item.durability <= amount:
        return remove_item(character, item_id)
    return replace_item(character, replace(item, count=1, durability=item.durability - amount))


def reload(character: Character, item_id: int) -> Character:
    """Fill a gun or a bow from the pack."""
    weapon = character.item(item_id)
    if weapon.kind not in SHOOTERS or weapon.loaded >= max(1, weapon.capacity):
        raise RuleError(msg("{item} has no room for ammunition.", item=weapon.name))
    stacks = [
        item
        for item in character.items
        if item.kind is ItemKind.AMMUNITION and weapon.ammunition in ("", item.name)
    ]
    if not stacks:
        raise RuleError(msg("There is no ammunition for {item}.", item=weapon.name))
    for stack in stacks:
        rounds = min(stack.count, max(1, weapon.capacity) - weapon.loaded)
        weapon = replace(weapon, loaded=weapon.loaded + rounds)
        character = remove_item(character, stack.id, rounds)
    return replace_item(character, weapon)


def load_bow(character: Character) -> Character:
    """Load each empty bow in hand, if there is an arrow for it. That costs nothing."""
    for item in filter(None, map(character.equipped, (Slot.MAIN, Slot.OFF))):
        if item.kind is ItemKind.BOW and not item.loaded:
            with suppress(RuleError):
                character = reload(character, item.id)
    return character


def consume(
    character: Character, settings: Settings, item: Item, cured: Collection[BodyPart] = ()
) -> Character:
    """Apply one portion to whoever takes it, closing the wounds that its user chose as `cured`.

    Removing it from a pack is a separate step.
    """
    if item.kind not in CONSUMABLES:
        raise RuleError(msg("{item} is neither food nor medicine.", item=item.name))
    if item.poisoned:
        return _swallow_poison(character, item)
    if item.hp < 0:
        character = lose_hp(character, -item.hp)
    else:
        mend = heal if item.kind is ItemKind.MEDICINE else restore_hp
        character = mend(character, settings, item.hp)
    key = f"#{item.name}"[:MAX_NAME]
    buffs = (replace(buff, key=key, name=item.name) for buff in item.buffs)
    return replace(
        arm(change_sp(character, settings, item.sp), *buffs),
        satiety=clamp_hundredths(character.satiety + item.satiety),
        poisoned=character.poisoned and not item.cures_poison,
        wounds=tuple(part for part in character.wounds if part not in cured),
    )


def _swallow_poison(character: Character, item: Item) -> Character:
    character = replace(character, poisoned=True)
    for stomach in character.hooks(lambda each: each.on_poisoned_meal):
        if fed := stomach(character, item):
            return fed
    promised = max(0, item.hp) + max(0, item.satiety) + max(0, item.sp) * HUNDREDTHS
    return lose_hp(character, promised)


def _grip_fault(character: Character) -> Text | None:
    weapons = [item for item in character.items if item.slot and item.kind in WEAPONS]
    shield = any(item.slot and item.kind is ItemKind.SHIELD for item in character.items)
    two_handed = any(weapon.two_handed for weapon in weapons)
    if (len(weapons) > 1 or two_handed) and character.wounded(HANDS) == len(HANDS):
        return msg("With both hands wounded, only a single one-handed weapon can be held.")
    if len(weapons) > 1 and shield:
        return msg("Two weapons leave no hand for a shield.")
    if two_handed and (len(weapons) > 1 or shield) and not character.can(SkillTrait.STRONG_GRIP):
        return msg(
            "A two-handed weapon takes both hands, unless you have {skill}.",
            skill=skill_with(SkillTrait.STRONG_GRIP).name,
        )
    return None
