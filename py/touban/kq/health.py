"""HP, SP and wounds."""

from msgspec.structs import replace

from touban.kq.body import HANDS, BodyPart
from touban.kq.character import Character, clamp_count, clamp_hundredths, fill_main_hand
from touban.kq.effects import HUNDREDTHS, Stat
from touban.kq.items import Slot
from touban.kq.modifiers import value
from touban.kq.settings import Settings


def max_hp(character: Character, settings: Settings) -> int:
    """In hundredths."""
    return clamp_hundredths(max(1, value(character, settings, Stat.MAX_HP)) * HUNDREDTHS)


def max_sp(character: Character, settings: Settings) -> int:
    return clamp_count(value(character, settings, Stat.MAX_SP))


def lose_hp(character: Character, hundredths: int) -> Character:
    return replace(character, hp=clamp_hundredths(max(0, character.hp - hundredths)))


def restore_hp(character: Character, settings: Settings, hundredths: int) -> Character:
    """Up to the maximum, without taking away what 根性 put above it."""
    restored = min(max_hp(character, settings), character.hp + hundredths)
    return replace(character, hp=max(character.hp, restored))


def heal(character: Character, settings: Settings, hundredths: int) -> Character:
    """Healing by a skill or by medicine, which 高效医疗 doubles."""
    percent = value(character, settings, Stat.HEALING_PERCENT)
    return restore_hp(character, settings, hundredths * percent // 100)


def change_sp(character: Character, settings: Settings, change: int) -> Character:
    ceiling = max(character.sp, max_sp(character, settings))
    return replace(character, sp=max(0, min(ceiling, character.sp + change)))


def wound(character: Character, part: BodyPart) -> Character:
    """With both hands wounded, a second weapon or a two-handed one goes back into the pack."""
    wounds = tuple(each for each in BodyPart if each is part or each in character.wounds)
    character = replace(character, wounds=wounds)
    if character.wounded(HANDS) < len(HANDS):
        return character
    items = tuple(replace(item, slot=None) if item.two_handed else item for item in character.items)
    character = fill_main_hand(replace(character, items=items))
    items = tuple(
        replace(item, slot=None) if item.slot is Slot.OFF else item for item in character.items
    )
    return replace(character, items=items)


def cure(character: Character, part: BodyPart) -> Character:
    return replace(character, wounds=tuple(each for each in character.wounds if each is not part))
