"""A d2 character or NPC as one row: its stats, the weapon in its hand and its protection."""

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.character import ROLE_NAMES, Character, Role
from touban.d2.gear import EDGE_NAMES, HEFT_NAMES, TRAIT_NAMES, Edge, Shield, Weapon
from touban.d2.size import SIZE_NOTATION
from touban.d2.stats import STAT_NAMES, Stat
from touban.saves.rows.columns import Column, Table, name_column, notes_column
from touban.text import Text, msg, msg_in

_NO_WEAPON = Weapon(held=True)
_NO_SHIELD = Shield(held=True)
_METRES = "m metre metres meter meters 米 公尺"
_STAT_ALIASES = {
    Stat.VITALITY: "vit",
    Stat.PHYSICAL: "physical_attack 物理攻擊 物理攻击",
    Stat.MAGIC: "magic_attack 魔法攻擊 魔法攻击",
}
ROLE = Column(
    "of.role",
    msg_in("column", "Role"),
    ROLE_NAMES,
    {Role.PLAYER: "pc 玩家"},
    aliases="type kind 類型 类型 身份 身分",
)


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
        character = character.with_weapon(spread.weapon)
    elif spread.weapon != _NO_WEAPON:
        character = character.with_weapon(replace(spread.weapon, id=character.unused_id))
    if character.shield or spread.shield == _NO_SHIELD:
        return replace(character, shield=character.shield and spread.shield)
    return replace(character, shield=replace(spread.shield, held=character.free_hands > 0))


def _dice(path: str, label: Text, aliases: str, *, needed: bool = False) -> Column:
    units = "dice points pts 骰 顆 颗 點 点"
    return Column(path, label, dice=True, aliases=aliases, units=units, needed=needed)


CHARACTERS = Table(
    msg("d2 characters"),
    Character(),
    _Spread,
    (
        name_column("of.name", "character npc 角色"),
        *(
            _dice(f"of.stats.{stat}", name, _STAT_ALIASES.get(stat, ""), needed=True)
            for stat, name in STAT_NAMES.items()
        ),
        ROLE,
        _dice("of.evasion", msg_in("d2", "Evasion"), "回避 閃避 闪避"),
        Column("of.size", msg_in("column", "Size"), notation=SIZE_NOTATION),
        Column("of.flies", msg_in("column", "Flies"), aliases="flying"),
        Column("weapon.name", msg_in("d2", "Weapon")),
        _dice("weapon.dice", msg_in("column", "Weapon dice"), "武器骰"),
        Column("weapon.heft", msg_in("column", "Weapon class"), HEFT_NAMES, aliases="heft"),
        Column(
            "weapon.edge",
            msg_in("column", "Sharp or blunt"),
            EDGE_NAMES,
            {Edge.NONE: "- 無 无"},
            aliases="edge",
        ),
        Column("weapon.hands", msg_in("column", "Weapon hands")),
        Column(
            "weapon.reach_cm",
            msg_in("column", "Reach (m)"),
            parts=100,
            aliases="reach",
            units=_METRES,
        ),
        Column("weapon.traits", msg_in("column", "Traits"), TRAIT_NAMES),
        _dice("shield.dice", msg_in("column", "Shield dice"), "shield 盾 盾牌"),
        _dice("of.armour.dice", msg_in("column", "Armour dice"), "armour armor 護甲 护甲 盔甲"),
        _dice(
            "of.magic_armour.dice",
            msg_in("column", "Magic armour dice"),
            "magic_armour magic_armor",
        ),
        notes_column("of.notes"),
    ),
    _spread,
    _gather,
)
NPCS = replace(CHARACTERS, blank=Character(role=Role.NPC))
