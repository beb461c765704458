"""The passing states that a character can be in. Their effects are in conditions and stances."""

from enum import StrEnum
from functools import lru_cache
from typing import Annotated, TypeAlias
from zlib import crc32

from msgspec import Meta

from touban.d2.stats import Check, Name, Record
from touban.typed import fold

SAVES_NEEDED = 4
COUNTDOWN_ROUNDS = 3
MAX_OWN_CONDITIONS = 20
MAX_OWN_LAYERS = 9
MAX_POOL_CHANGES = 5
MAX_CONDITION_DICE = 100
MAX_CONDITION_NOTES = 500
MAX_ROUNDS = 999

Rounds: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_ROUNDS)]
RoundsLeft: TypeAlias = Annotated[int, Meta(ge=1, le=COUNTDOWN_ROUNDS)]


class Condition(StrEnum):
    INJURY = "injury"  # 內傷
    BLEEDING = "bleeding"  # 出血
    BURNING = "burning"  # 燒傷
    FROSTBITE = "frostbite"  # 凍傷
    PARALYSIS = "paralysis"  # 麻痺
    FATIGUE = "fatigue"  # 疲勞
    BLIND = "blind"  # 失明
    DEAF = "deaf"  # 失聰
    FEAR = "fear"  # 恐懼
    SUFFOCATING = "suffocating"  # 窒息
    POISONED = "poisoned"  # 中毒
    PRONE = "prone"  # 倒地
    CONTROLLED = "controlled"  # 受到控場
    UNCONSCIOUS = "unconscious"  # 失去意識
    SURPRISED = "surprised"  # 被偷襲
    OFF_BALANCE = "off_balance"  # 姿態混亂
    DAZED = "dazed"  # By 上勾拳
    TRIPPED = "tripped"  # By 勾倒
    EXPOSED = "exposed"  # After 疾走
    OVEREXTENDED = "overextended"  # After 衝刺攻擊; a layer is a die
    FULL_DEFENCE = "full_defence"  # 全回合防禦
    FULL_EVASION = "full_evasion"  # 全回合閃避
    BRACED = "braced"  # 架槍
    AIMING = "aiming"  # The round spent on 屏息瞄準
    AIMED = "aimed"  # Its reward
    HELD = "held"  # 被擒抱者
    HOLDING = "holding"  # 擒抱者


class Bar(StrEnum):
    """What a condition can forbid."""

    ACTING = "acting"
    MOVING = "moving"
    EVADING = "evading"
    REACTING = "reacting"
    CASTING = "casting"  # Techniques that roll magic


class PoolChange(Record, frozen=True):
    """A change to some pools or, with no `checks`, to all. Dice and percent are a layer's."""

    checks: Annotated[tuple[Check, ...], Meta(max_length=len(Check))] = ()
    dice: Annotated[int, Meta(ge=-MAX_CONDITION_DICE, le=MAX_CONDITION_DICE)] = 0
    percent: Annotated[int, Meta(ge=-100, le=100)] = 0
    advantage: Annotated[int, Meta(ge=-3, le=3)] = 0


class OwnCondition(Record, frozen=True):
    """A condition that a GM wrote. Whoever has it carries this whole definition.

    Two of one name are the same condition. As with the book's, `str` gives a short ASCII key.
    """

    name: Name = ""
    changes: Annotated[tuple[PoolChange, ...], Meta(max_length=MAX_POOL_CHANGES)] = ()
    tick_dice: Annotated[int, Meta(ge=0, le=MAX_CONDITION_DICE)] = 0  # A layer, each turn
    most_layers: Annotated[int, Meta(ge=1, le=MAX_OWN_LAYERS)] = 1
    rounds: Rounds | None = None
    fades: bool = False  # By a layer a turn
    bars: Annotated[tuple[Bar, ...], Meta(max_length=len(Bar))] = ()
    notes: Annotated[str, Meta(max_length=MAX_CONDITION_NOTES)] = ""

    def __str__(self) -> str:
        return key_of_name(self.name)


AnyCondition: TypeAlias = Condition | OwnCondition

MAX_STATUSES = len(Condition) + MAX_OWN_CONDITIONS


@lru_cache(maxsize=256)
def key_of_name(name: str) -> str:
    """Give the key of the GM's condition of this name, however its case or width is typed."""
    return f"own{crc32(fold(name).encode(errors='replace')):08x}"


def lasts(condition: AnyCondition) -> int | None:
    """Give the rounds that a condition lasts when nothing says otherwise, if it has a limit."""
    return None if isinstance(condition, Condition) else condition.rounds


_MOST_LAYERS = {
    Condition.INJURY: 99,
    Condition.BLEEDING: 3,
    Condition.BURNING: 3,
    Condition.FROSTBITE: 3,
    Condition.PARALYSIS: 3,
    Condition.FATIGUE: 5,
    Condition.OVEREXTENDED: 6,
}


def most_layers(condition: AnyCondition) -> int:
    """Give the number of layers to which a condition can stack."""
    if isinstance(condition, Condition):
        return _MOST_LAYERS.get(condition, 1)
    return condition.most_layers


class Status(Record, frozen=True):
    """A condition that a character has. One that is `waived` is listed but changes no dice.

    `rounds` counts down at the place in the order where it began, and ends it.
    """

    condition: AnyCondition
    layers: Annotated[int, Meta(ge=1)] = 1
    waived: bool = False
    note: Name = ""
    rounds: Rounds | None = None

    def __post_init__(self) -> None:
        if self.layers > most_layers(self.condition):
            raise ValueError(f"{self.condition} has at most {most_layers(self.condition)} layers")


class Stance(StrEnum):
    NONE = "none"
    PARRY = "parry"  # 招架姿態
    EVADE = "evade"  # 迴避姿態
    ATTACK = "attack"  # 攻擊姿態
    MOUNTED = "mounted"  # 騎乘姿態


class Life(StrEnum):
    ALIVE = "alive"
    DYING = "dying"  # 死亡檢定
    STABLE = "stable"  # 穩定傷勢
    COUNTDOWN = "countdown"  # 死亡倒數
    OUT = "out"  # An ordinary NPC at 0 HP
    DEAD = "dead"


class Fate(Record, frozen=True):
    """How near death a character is."""

    life: Life = Life.ALIVE
    successes: Annotated[int, Meta(ge=0, lt=SAVES_NEEDED)] = 0
    failures: Annotated[int, Meta(ge=0, lt=SAVES_NEEDED)] = 0
    rounds_left: RoundsLeft = COUNTDOWN_ROUNDS
