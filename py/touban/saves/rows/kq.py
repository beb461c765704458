"""A KQ character's build as one row, and a KQ item as one row."""

from msgspec import Struct
from msgspec.structs import replace

from touban.kq.build import HIGHEST_LEVEL, LOWEST_LEVEL
from touban.kq.character import Character
from touban.kq.effects import HUNDREDTHS, MAX_AMOUNT, MAX_NAME, MAX_NOTE, Grade
from touban.kq.items import Item
from touban.kq.settings import Attribute
from touban.kq.sheet import MAX_NOTES, Sheet
from touban.kq.skills import SKILLS, read_skills
from touban.kq.upkeep import new_character
from touban.kq.words import ATTRIBUTES, ITEM_KINDS
from touban.saves.rows.columns import (
    YES_OR_NO,
    Cell,
    Column,
    Table,
    choice,
    name_column,
    notes_column,
    scaled,
    whole,
    words,
)
from touban.text import msg, msg_in, verbatim

_MOST = MAX_AMOUNT * HUNDREDTHS
_COUNT = whole(0, MAX_AMOUNT)
_SIGNED = scaled(HUNDREDTHS, -_MOST, _MOST)
_LEVEL = whole(LOWEST_LEVEL, HIGHEST_LEVEL)
_SKILLS = Cell(read_skills, lambda ids, word: word(tuple(SKILLS[id].name for id in ids)))
_GRADE = choice({grade: verbatim(grade.name) for grade in Grade} | {None: verbatim("d5")})
_SHORT_NAMES = ("str 力", "agi dex 敏", "int intelligence 智", "vit con 體 体", "luk 運 运")
_BLANK = Sheet(Character(""))


class _Spread(Struct, frozen=True):
    """A sheet with its five levels under their names."""

    of: Sheet
    new: bool
    strength: int
    agility: int
    intellect: int
    vitality: int
    luck: int


def _spread(sheet: Sheet) -> _Spread:
    return _Spread(sheet, sheet is _BLANK, *sheet.character.build.attributes)


def _gather(spread: _Spread) -> Sheet:
    """A new character starts with the full HP and points that its build gives."""
    sheet, character = spread.of, spread.of.character
    build = replace(character.build, attributes=tuple(getattr(spread, each) for each in Attribute))
    if spread.new:
        return replace(sheet, character=new_character(character.name, build, sheet.settings))
    return replace(sheet, character=replace(character, build=build))


CHARACTERS = Table(
    msg("KQ characters"),
    _BLANK,
    (
        name_column("of.character.name", MAX_NAME, "character player 角色 玩家"),
        *(
            Column(attribute, ATTRIBUTES[attribute], _LEVEL, short, needed=True)
            for attribute, short in zip(Attribute, _SHORT_NAMES, strict=True)
        ),
        Column("of.character.build.skills", msg_in("column", "Skills"), _SKILLS, "skill"),
        Column("of.character.build.discounts", msg_in("column", "Discounted skills"), _SKILLS),
        Column("of.character.build.grade", msg_in("column", "Talent grade"), _GRADE, "grade"),
        notes_column("of.notes", MAX_NOTES),
    ),
    _spread,
    _gather,
)

ITEMS = Table(
    msg("KQ items"),
    Item(""),
    (
        replace(name_column("name", MAX_NAME, "item 物品 道具"), needed=True),
        Column("kind", msg_in("column", "Kind"), choice(ITEM_KINDS), "type 類型 类型"),
        Column("count", msg_in("column", "Quantity"), whole(1, MAX_AMOUNT), "count qty"),
        Column(
            "weight",
            msg_in("column", "Weight"),
            scaled(HUNDREDTHS, 0, _MOST),
            "負重 负重",
            units="kg 公斤 千克",
        ),
        Column("attack", msg_in("column", "Attack"), _COUNT, "攻擊 攻击"),
        Column("defence", msg_in("column", "Defence"), _COUNT, "defense 防禦 防御"),
        Column("durability", msg_in("column", "Durability"), _COUNT, "耐久度"),
        Column("two_handed", msg_in("column", "Two-handed"), YES_OR_NO),
        Column("loaded", msg_in("column", "Loaded"), _COUNT),
        Column("capacity", msg_in("column", "Capacity"), _COUNT),
        Column("ammunition", msg_in("column", "Ammunition"), words(MAX_NAME), "ammo"),
        Column("recoverable", msg_in("column", "Recoverable"), YES_OR_NO),
        Column("hp", verbatim("HP"), _SIGNED),
        Column("sp", verbatim("SP"), whole(-MAX_AMOUNT, MAX_AMOUNT)),
        Column("satiety", msg_in("column", "Satiety"), _SIGNED),
        Column("cures_poison", msg_in("column", "Cures poison"), YES_OR_NO),
        Column("cures_wounds", msg_in("column", "Wounds cured"), _COUNT),
        Column("poisoned", msg_in("column", "Poisoned"), YES_OR_NO),
        Column("bound", msg_in("column", "Cannot be robbed"), YES_OR_NO),
        notes_column("note", MAX_NOTE),
    ),
)
