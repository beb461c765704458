"""A d2 character or NPC as one row: its stats, the weapon in its hand and its protection."""

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.character import ROLE_NAMES, Character, Role
from touban.d2.gear import (
    EDGE_NAMES,
    HEFT_NAMES,
    MAX_REACH_CM,
    TRAIT_NAMES,
    Edge,
    Shield,
    Weapon,
)
from touban.d2.size import read_size
from touban.d2.stats import MAX_NAME, MAX_NOTES, MAX_STAT, STAT_NAMES, Stat
from touban.saves.rows.columns import (
    YES_OR_NO,
    Cell,
    Column,
    Table,
    choice,
    name_column,
    notes_column,
    scaled,
    several,
    whole,
    words,
)
from touban.text import msg, msg_in

_NO_WEAPON = Weapon(held=True)
_NO_SHIELD = Shield(held=True)
_SCORE = whole(0, MAX_STAT)
_DICE = "d2 dice 骰 顆 颗"
_POINTS = "points pts 點 点"
_METRES = "m metre metres meter meters 米 公尺"
_STAT_ALIASES = {
    Stat.VITALITY: "vit",
    Stat.PHYSICAL: "physical_attack 物理攻擊 物理攻击",
    Stat.MAGIC: "magic_attack 魔法攻擊 魔法攻击",
}
_ROLE = choice(ROLE_NAMES, {Role.PLAYER: "pc 玩家"})
_EDGE = choice(EDGE_NAMES, {Edge.NONE: "- 無 无"})
ROLE = Column("of.role", msg_in("column", "Role"), _ROLE, "type kind 類型 类型 身份 身分")


class _Spread(Struct, frozen=True):
    """A character with a weapon and a shield to fill in, whether or not it has them."""

    of: Character
    weapon: Weapon
    shield: Shield


def _spread(character: Character) -> _Spread:
    weapon = next(iter(character.held_weapons), _NO_WEAPON)
    return _Spread(character, weapon, character.shield or _NO_SHIELD)


def _gather(spread: _Spread) -> Character:
    character = spread.of
    if character.held_weapons:
        character = character.with_weapon(character.weapons.index(character.weapon), spread.weapon)
    elif spread.weapon != _NO_WEAPON:
        character = replace(character, weapons=(*character.weapons, spread.weapon))
    if character.shield or spread.shield == _NO_SHIELD:
        return replace(character, shield=character.shield and spread.shield)
    return replace(character, shield=replace(spread.shield, held=character.free_hands > 0))


CHARACTERS = Table(
    msg("d2 characters"),
    Character(),
    (
        name_column("of.name", MAX_NAME, "character npc 角色"),
        *(
            Column(f"of.stats.{stat}", name, _SCORE, _STAT_ALIASES.get(stat, ""), True, _POINTS)
            for stat, name in STAT_NAMES.items()
        ),
        ROLE,
        Column("of.evasion", msg_in("d2", "Evasion"), _SCORE, "回避 閃避 闪避"),
        Column("of.size", msg_in("column", "Size"), Cell(read_size, lambda size, _: str(size))),
        Column("of.flies", msg_in("column", "Flies"), YES_OR_NO, "flying"),
        Column("weapon.name", msg_in("d2", "Weapon"), words(MAX_NAME)),
        Column("weapon.dice", msg_in("column", "Weapon dice"), _SCORE, "武器骰", units=_DICE),
        Column("weapon.heft", msg_in("column", "Weapon class"), choice(HEFT_NAMES), "heft"),
        Column("weapon.edge", msg_in("column", "Sharp or blunt"), _EDGE, "edge"),
        Column("weapon.hands", msg_in("column", "Weapon hands"), whole(1, 2)),
        Column(
            "weapon.reach_cm",
            msg_in("column", "Reach (m)"),
            scaled(100, 0, MAX_REACH_CM),
            "reach",
            units=_METRES,
        ),
        Column("weapon.traits", msg_in("column", "Traits"), several(choice(TRAIT_NAMES))),
        Column(
            "shield.dice", msg_in("column", "Shield dice"), _SCORE, "shield 盾 盾牌", units=_DICE
        ),
        Column(
            "of.armour.dice",
            msg_in("column", "Armour dice"),
            _SCORE,
            "armour armor 護甲 护甲 盔甲",
            units=_DICE,
        ),
        Column(
            "of.magic_armour.dice",
            msg_in("column", "Magic armour dice"),
            _SCORE,
            "magic_armour magic_armor",
            units=_DICE,
        ),
        notes_column("of.notes", MAX_NOTES),
    ),
    _spread,
    _gather,
)
NPCS = replace(CHARACTERS, blank=Character(role=Role.NPC))
