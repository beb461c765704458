"""The six stats, the points that can be spent from them, and the rolls that they feed."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from touban.text import msg_in

# The rulebook caps nothing. These limits only keep files and pools workable.
MAX_STAT = 2000
MAX_NAME = 100
MAX_WORDS = 500
MAX_NOTES = 20_000
MAX_COUNT = 1_000_000_000

Score: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_STAT)]
Name: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_COUNT)]
Words: TypeAlias = Annotated[str, Meta(max_length=MAX_WORDS)]
Notes: TypeAlias = Annotated[str, Meta(max_length=MAX_NOTES)]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, cache_hash=True):
    """The base of everything that a d2 save holds."""


class Tagged(Record, frozen=True, tag=True, tag_field="do"):
    """The base of every d2 command, which is stored and sent under its class's name."""


class Stat(StrEnum):
    VITALITY = "vitality"  # 血量
    PHYSICAL = "physical"  # 物攻
    MAGIC = "magic"  # 魔攻
    PRECISION = "precision"  # 精控
    PERCEPTION = "perception"  # 感知
    SPEED = "speed"  # 速度


STAT_NAMES = {
    Stat.VITALITY: msg_in("d2", "Vitality"),
    Stat.PHYSICAL: msg_in("d2", "Physical"),
    Stat.MAGIC: msg_in("d2", "Magic"),
    Stat.PRECISION: msg_in("d2", "Precision"),
    Stat.PERCEPTION: msg_in("d2", "Perception"),
    Stat.SPEED: msg_in("d2", "Speed"),
}

RESERVES = (Stat.PHYSICAL, Stat.MAGIC, Stat.PRECISION)  # What a breather restores.
SPENDABLE = (*RESERVES, Stat.VITALITY)


class Stats(Record, frozen=True):
    vitality: Score = 5
    physical: Score = 5
    magic: Score = 5
    precision: Score = 5
    perception: Score = 5
    speed: Score = 5

    def __getitem__(self, stat: Stat) -> int:
        score: int = getattr(self, stat)
        return score


class Points(Record, frozen=True):
    """A cost, or what has been spent so far (消耗)."""

    physical: Score = 0
    magic: Score = 0
    precision: Score = 0
    vitality: Score = 0

    def __getitem__(self, stat: Stat) -> int:
        return getattr(self, stat, 0)

    def __add__(self, other: "Points") -> "Points":
        return Points(
            self.physical + other.physical,
            self.magic + other.magic,
            self.precision + other.precision,
            self.vitality + other.vitality,
        )

    def __bool__(self) -> bool:
        return bool(self.physical or self.magic or self.precision or self.vitality)


NO_POINTS = Points()


class Check(StrEnum):
    """Every kind of d2 pool (判定)."""

    HIT = "hit"  # 命中
    PHYSICAL_DAMAGE = "physical_damage"
    MAGIC_DAMAGE = "magic_damage"
    EVASION = "evasion"  # 迴避
    PHYSICAL_DEFENCE = "physical_defence"
    MAGIC_DEFENCE = "magic_defence"
    SPEED = "speed"  # 速度判定
    INITIATIVE = "initiative"  # 先攻
    CONTEST = "contest"  # 物攻對抗


DAMAGE = (Check.PHYSICAL_DAMAGE, Check.MAGIC_DAMAGE)
DEFENCE = (Check.PHYSICAL_DEFENCE, Check.MAGIC_DEFENCE)

CHECK_NAMES = {
    Check.HIT: msg_in("d2", "Hit"),
    Check.PHYSICAL_DAMAGE: msg_in("d2", "Physical damage"),
    Check.MAGIC_DAMAGE: msg_in("d2", "Magic damage"),
    Check.EVASION: msg_in("d2", "Evasion"),
    Check.PHYSICAL_DEFENCE: msg_in("d2", "Physical defence"),
    Check.MAGIC_DEFENCE: msg_in("d2", "Magic defence"),
    Check.SPEED: msg_in("d2", "Speed check"),
    Check.INITIATIVE: msg_in("d2", "Initiative"),
    Check.CONTEST: msg_in("d2", "Physical contest"),
}
