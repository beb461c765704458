"""A KQ character's build as one row, and a KQ item as one row."""

from msgspec import Struct
from msgspec.structs import replace

from touban.fields import Notation
from touban.kq.build import Level
from touban.kq.character import Character
from touban.kq.effects import HUNDREDTHS, Grade
from touban.kq.items import Item
from touban.kq.settings import Attribute
from touban.kq.sheet import Sheet
from touban.kq.skills import SKILLS, read_skills
from touban.kq.upkeep import new_character
from touban.kq.words import ATTRIBUTES, ITEM_KINDS
from touban.saves.rows.columns import Column, Table, name_column, notes_column
from touban.text import msg, msg_in, verbatim

_SKILLS = Notation(read_skills, lambda ids, word: word(tuple(SKILLS[id].name for id in ids)))
_GRADES = {grade: verbatim(grade.name) for grade in Grade} | {None: verbatim("d5")}
_SHORT_NAMES = ("str 力", "agi dex 敏", "int intelligence 智", "vit con 體 体", "luk 運 运")
_BUILD = "of.character.build"
_KILOS = "kg 公斤 千克"
_BLANK = Sheet(Character(""))


class _Spread(Struct, frozen=True):
    """A sheet with its five levels under their names."""

    of: Sheet
    new: bool
    strength: Level
    agility: Level
    intellect: Level
    vitality: Level
    luck: Level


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
    _Spread,
    (
        name_column("of.character.name", "character player 角色 玩家"),
        *(
            Column(attribute, ATTRIBUTES[attribute], aliases=short, needed=True)
            for attribute, short in zip(Attribute, _SHORT_NAMES, strict=True)
        ),
        Column(f"{_BUILD}.skills", msg_in("column", "Skills"), notation=_SKILLS, aliases="skill"),
        Column(f"{_BUILD}.discounts", msg_in("column", "Discounted skills"), notation=_SKILLS),
        Column(f"{_BUILD}.grade", msg_in("column", "Talent grade"), _GRADES, aliases="grade"),
        notes_column("of.notes"),
    ),
    _spread,
    _gather,
)

ITEMS = Table(
    msg("KQ items"),
    Item(""),
    Item,
    (
        name_column("name", "item 物品 道具", needed=True),
        Column("kind", msg_in("column", "Kind"), ITEM_KINDS, aliases="type 類型 类型"),
        Column("count", msg_in("column", "Quantity"), aliases="count qty"),
        Column(
            "weight",
            msg_in("column", "Weight"),
            parts=HUNDREDTHS,
            aliases="負重 负重",
            units=_KILOS,
        ),
        Column("attack", msg_in("column", "Attack"), aliases="攻擊 攻击"),
        Column("defence", msg_in("column", "Defence"), aliases="defense 防禦 防御"),
        Column("durability", msg_in("column", "Durability"), aliases="耐久度"),
        Column("two_handed", msg_in("column", "Two-handed")),
        Column("loaded", msg_in("column", "Loaded")),
        Column("capacity", msg_in("column", "Capacity")),
        Column("ammunition", msg_in("column", "Ammunition"), aliases="ammo"),
        Column("recoverable", msg_in("column", "Recoverable")),
        Column("hp", verbatim("HP"), parts=HUNDREDTHS),
        Column("sp", verbatim("SP")),
        Column("satiety", msg_in("column", "Satiety"), parts=HUNDREDTHS),
        Column("cures_poison", msg_in("column", "Cures poison")),
        Column("cures_wounds", msg_in("column", "Wounds cured")),
        Column("poisoned", msg_in("column", "Poisoned")),
        Column("bound", msg_in("column", "Cannot be robbed")),
        notes_column("note"),
    ),
)
