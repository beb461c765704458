"""HP, SP and wounds."""

from msgspec.structs import replace

from touban.kq.body import HANDS, BodyPart
from touban.kq.character import Character, clamp_count, clamp_hundredths, fill_main_hand
from touban.kq.effects import HUNDREDTHS, Stat
from touban.kq.items import Slot
from touban.kq.mechanics.modifiers import value
from touban.kq.settings import Settings


def max_hp(character: Character, settings: Settings) -> int:
    """Give a character's maximum HP, in hundredths."""
    return clamp_hundredths(max(1, value(character, settings, Stat.MAX_HP)) * HUNDREDTHS)


def max_sp(character: Character, settings: Settings) -> int:
    """Give a character's maximum SP."""
    return clamp_count(value(character, settings, Stat.MAX_SP))


def lose_hp(character: Character, hundredths: int) -> Character:
    """Take HP as a loss, which no skill answers. `take_damage` is for attacks and traps."""
    return replace(character, hp=clamp_hundredths(max(0, character.hp - hundredths)))


def restore_hp(character: Character, settings: Settings, hundredths: int) -> Character:
    """Add HP up to the maximum, without taking away any that is above it already."""
    restored = min(max_hp(character, settings), character.hp + hundredths)
    return replace(character, hp=max(character.hp, restored))


def heal(character: Character, settings: Settings, hundredths: int) -> Character:
    """Restore HP by a skill or by medicine, with any bonus to healing."""
    percent = value(character, settings, Stat.HEALING_PERCENT)
    return restore_hp(character, settings, hundredths * percent // 100)


def change_sp(character: Character, settings: Settings, change: int) -> Character:
    """Add or take SP, between 0 and the maximum."""
    ceiling = max(character.sp, max_sp(character, settings))
    return replace(character, sp=max(0, min(ceiling, character.sp + change)))


def wound(character: Character, part: BodyPart) -> Character:
    """Wound a part. With both hands wounded, a second or two-handed weapon is put away."""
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
    """Close one wound."""
    return replace(character, wounds=tuple(each for each in character.wounds if each is not part))
