"""What a character holds, wears, carries and knows."""

from enum import StrEnum
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta

from touban.d2.riders import OwnRiders
from touban.d2.stats import MAX_STAT, NO_POINTS, Check, Name, Notes, Points, Record, Score
from touban.grid.ruler import Length, metres_of
from touban.text import Text, msg, msg_in

ARMS_LENGTH = 1  # Metres
DICE_PER_BREAK = 5
MAX_BREAKS = MAX_STAT // DICE_PER_BREAK
MAX_GRAMS = 100_000_000
MAX_REACH_CM = 1_000_000
MAX_QUANTITY = 100_000
MAX_TARGETS = 99
MAX_ROW_ID = 1_000_000_000

Grams: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_GRAMS)]
RowId: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_ROW_ID)]
Reach: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_REACH_CM)]


class Heft(StrEnum):
    LIGHT = "light"  # 輕型
    MEDIUM = "medium"  # 中型
    HEAVY = "heavy"  # 重型


class Edge(StrEnum):
    NONE = "none"
    SHARP = "sharp"  # 利器
    BLUNT = "blunt"  # 鈍器


class Trait(StrEnum):
    """What some move asks of a weapon."""

    RANGED = "ranged"  # 遠程
    PIERCING = "piercing"  # 穿刺
    SPEAR = "spear"  # 長槍
    FLAIL = "flail"  # 流星錘
    WHIP = "whip"  # 鞭子
    ROPED = "roped"  # 綁繩的投擲武器


class Force(StrEnum):
    """The stat that an attack rolls, or the kind of damage that it deals."""

    PHYSICAL = "physical"
    MAGIC = "magic"

    @property
    def damage(self) -> Check:
        return Check.MAGIC_DAMAGE if self is Force.MAGIC else Check.PHYSICAL_DAMAGE

    @property
    def defence(self) -> Check:
        return Check.MAGIC_DEFENCE if self is Force.MAGIC else Check.PHYSICAL_DEFENCE


class Affects(StrEnum):
    """Whom a technique is for."""

    FOES = "foes"
    ALLIES = "allies"  # The user is one.
    SELF = "self"
    ANYONE = "anyone"  # But the user


class AreaShape(StrEnum):
    BURST = "burst"  # Around a chosen tile
    AROUND = "around"  # Around the user
    LINE = "line"
    CONE = "cone"  # A right angle


AFFECTS_NAMES = {
    Affects.FOES: msg_in("affects", "Foes"),
    Affects.ALLIES: msg_in("affects", "Allies or self"),
    Affects.SELF: msg_in("affects", "Self"),
    Affects.ANYONE: msg_in("affects", "Foes and allies"),
}
AREA_NAMES = {
    AreaShape.BURST: msg_in("area", "Burst"),
    AreaShape.AROUND: msg_in("area", "Around the user"),
    AreaShape.LINE: msg_in("area", "Line"),
    AreaShape.CONE: msg_in("area", "Cone"),
}
HEFT_NAMES = {
    Heft.LIGHT: msg_in("weapon", "Light"),
    Heft.MEDIUM: msg_in("weapon", "Medium"),
    Heft.HEAVY: msg_in("weapon", "Heavy"),
}
EDGE_NAMES = {
    Edge.NONE: msg_in("weapon", "Neither sharp nor blunt"),
    Edge.SHARP: msg_in("weapon", "Sharp"),
    Edge.BLUNT: msg_in("weapon", "Blunt"),
}
TRAIT_NAMES = {
    Trait.RANGED: msg_in("weapon", "Ranged"),
    Trait.PIERCING: msg_in("weapon", "Piercing"),
    Trait.SPEAR: msg_in("weapon", "Spear"),
    Trait.FLAIL: msg_in("weapon", "Flail"),
    Trait.WHIP: msg_in("weapon", "Whip"),
    Trait.ROPED: msg_in("weapon", "Thrown on a rope"),
}
FORCE_NAMES = {Force.PHYSICAL: msg_in("force", "Physical"), Force.MAGIC: msg_in("force", "Magic")}


class Gear(Record, frozen=True):
    """Armour, or anything else with dice. `breaks` counts layers of 破甲 or 碎武."""

    name: Name = ""
    dice: Score = 0
    breaks: Annotated[int, Meta(ge=0, le=MAX_BREAKS)] = 0
    grams: Grams = 0

    @property
    def fixed_points(self) -> int:
        """Dice that damage has fixed at 1."""
        return min(self.dice, DICE_PER_BREAK * self.breaks)

    @property
    def broken(self) -> bool:
        return 0 < self.dice == self.fixed_points


class Shield(Gear, frozen=True):
    held: bool = False


class Weapon(Gear, frozen=True):
    held: bool = False
    hands: Literal[1, 2] = 1
    heft: Heft = Heft.MEDIUM
    edge: Edge = Edge.SHARP
    reach_cm: Reach = 100 * ARMS_LENGTH
    traits: Annotated[tuple[Trait, ...], Meta(max_length=len(Trait))] = ()
    force: Force = Force.PHYSICAL
    id: RowId = 0
    riders: OwnRiders = ()

    @property
    def reach(self) -> Length:
        return metres_of(self.reach_cm)

    @property
    def is_melee(self) -> bool:
        return not self.traits or Trait.RANGED not in self.traits

    @property
    def melee_reach(self) -> Length:
        """The reach of a weapon on a rope is how far it is thrown, not how far it threatens."""
        return min(self.reach, ARMS_LENGTH) if Trait.ROPED in self.traits else self.reach

    @property
    def label(self) -> Text | str:
        return self.name or (msg("Bare hands") if self == UNARMED else msg_in("d2", "Weapon"))


UNARMED = Weapon(heft=Heft.LIGHT, edge=Edge.NONE)


class Item(Record, frozen=True):
    name: Name = ""
    quantity: Annotated[int, Meta(ge=0, le=MAX_QUANTITY)] = 1
    grams: Grams = 0
    id: RowId = 0


class Technique(Record, frozen=True):
    """A character's own move (技術). Only a direct one adds its cost to the damage dice.

    With a radius, which is also the length of a line or cone, it covers an area (範圍攻擊).
    A range of 0 is the weapon's reach or, with no weapon, no limit.
    Unless it says whether it is a projectile, it goes by its weapon or, with none, is one if it is
    direct and rolls to hit.
    """

    name: Name = ""
    cost: Points = NO_POINTS
    rolls: Force = Force.MAGIC
    deals: Force = Force.MAGIC
    direct: bool = True
    skips_hit: bool = False
    uses_weapon: bool = False
    edge: Edge = Edge.NONE
    notes: Notes = ""
    radius_cm: Reach = 0
    projectile: bool | None = None  # 投射物
    id: RowId = 0
    harms: bool = True
    affects: Affects = Affects.FOES
    range_cm: Reach = 0
    area: AreaShape = AreaShape.BURST
    most_targets: Annotated[int, Meta(ge=1, le=MAX_TARGETS)] | None = None
    riders: OwnRiders = ()

    @property
    def friendly(self) -> bool:
        """Whether it is no attack: nobody evades or resists it, and all its riders follow."""
        return self.affects in (Affects.ALLIES, Affects.SELF)

    @property
    def deals_damage(self) -> bool:
        return self.harms and not self.friendly

    @property
    def buys_dice(self) -> bool:
        """Whether points spent on it add damage dice (直接造成傷害)."""
        return self.direct and self.deals_damage

    @property
    def range(self) -> Length:
        return metres_of(self.range_cm)

    @property
    def move_id(self) -> str:
        return f"technique.{self.id}"

    @property
    def radius(self) -> Length:
        return metres_of(self.radius_cm)

    @property
    def label(self) -> Text | str:
        return self.name or msg("Technique")


class Adjustment(Record, frozen=True):
    """Dice that an ability or the GM adds to one pool, or to all of them."""

    name: Name = ""
    dice: Annotated[int, Meta(ge=-MAX_STAT, le=MAX_STAT)] = 0
    check: Check | None = None
    id: RowId = 0
