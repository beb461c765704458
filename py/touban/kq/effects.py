"""The parts from which every skill, talent, item and attribute bonus is made."""

from enum import IntEnum, StrEnum, auto
from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

MAX_AMOUNT = 9_999
MAX_EFFECTS = 40
MAX_NAME = 80
MAX_NOTE = 2_000
HUNDREDTHS = 100

Amount: TypeAlias = Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_AMOUNT)]
# HP, satiety and weight keep their fractions, as whole hundredths.
Hundredths: TypeAlias = Annotated[
    int, Meta(ge=-MAX_AMOUNT * HUNDREDTHS, le=MAX_AMOUNT * HUNDREDTHS)
]
PlusHundredths: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_AMOUNT * HUNDREDTHS)]
Quantity: TypeAlias = Annotated[int, Meta(ge=1, le=MAX_AMOUNT)]
Name: TypeAlias = Annotated[str, Meta(max_length=MAX_NAME)]
Note: TypeAlias = Annotated[str, Meta(max_length=MAX_NOTE)]


class Stat(StrEnum):
    """The number that an effect changes."""

    INITIAL = auto()  # 初始RP
    HIT = auto()  # 命中补正
    CRIT = auto()  # 暴击补正: lowers the initial RP that a crit needs
    EVADE = auto()  # 回避补正
    SEARCH = auto()  # 探索
    ENCOUNTER = auto()  # 相遇补正, in the holder's favour
    TURN_ORDER = auto()  # 行动顺序
    TRAP_EVADE = auto()  # 陷阱回避
    TRAP_SET = auto()  # 陷阱触发, of the holder's own traps
    TRAP_MET = auto()  # 陷阱触发, of traps that the holder meets
    TRAP_DAMAGE = auto()
    ATTACK = auto()  # 攻击力
    ATTACK_PERCENT = auto()  # 攻击倍率
    ARMOUR = auto()  # 防具防御力
    DEFENCE = auto()  # 基础防御力
    DEFENCE_PERCENT = auto()  # 防御倍率
    DAMAGE_PERCENT = auto()  # 最终伤害 dealt, scaled
    DAMAGE_DEALT = auto()  # 最终伤害 dealt, added last
    DAMAGE_TAKEN = auto()  # 最终伤害 taken, added last
    STUN = auto()  # 晕眩机率
    NEGATE = auto()  # Per cent chance that an attack on the holder does nothing
    MOVE = auto()  # Extra areas in one move
    MAX_HP = auto()
    MAX_SP = auto()
    AP = auto()  # 行动力
    CP = auto()  # 战斗点数
    CARRY = auto()  # 负重上限
    SATIETY_CAP = auto()  # 饱食上限
    APPETITE = auto()  # Satiety lost each round
    HP_REGEN = auto()
    SP_REGEN = auto()
    HEALING_PERCENT = auto()


class Case(StrEnum):
    """Something true of an attack, whether the holder makes it or suffers it."""

    MELEE = auto()  # 近战类
    RANGED = auto()  # 远程类
    BLUNT = auto()  # 殴打类
    BLADE = auto()  # 刀剑类
    THROWN = auto()  # 投掷类
    GUN = auto()  # 枪械类, bows included
    SURPRISE = auto()  # 偷袭 or 同队攻击
    AFAR = "snipe"  # Into another area. Released update codes have checksums of this spelling.
    TRAP = auto()  # 陷阱
    ASSIST = auto()  # 援护攻击
    DODGE = auto()  # 闪避
    DEFEND = auto()  # 防御
    COVER_DODGE = auto()  # 舍身回避
    COVER_DEFEND = auto()  # 舍身防御


Situation: TypeAlias = frozenset[Case]
Cases: TypeAlias = Annotated[tuple[Case, ...], Meta(max_length=len(Case))]


class Recipient(StrEnum):
    """Whose number changes. All but the last two end at the edge of the holder's area."""

    SELF = auto()
    PARTY = auto()  # The holder and teammates
    TEAMMATES = auto()
    OTHERS = auto()  # Everyone but the holder
    ATTACKER = auto()  # Whoever attacks the holder
    TARGET = auto()  # Whoever the holder attacks


class Trigger(StrEnum):
    """What uses up a charge."""

    ATTACK = auto()
    DEFENCE = auto()  # Any attack on the holder
    CONTACT = auto()  # One that does not miss
    DAMAGE = auto()  # One whose damage is worked out
    TRAP = auto()
    SEARCH = auto()
    ENCOUNTER = auto()
    MOVE = auto()
    FLEE = auto()
    TURN_ORDER = auto()


class Clock(StrEnum):
    """When a buff lapses, charges left or not."""

    ROUND = auto()
    AREA = auto()  # On leaving the area, or at the end of the round
    NEXT_ROUND = auto()
    NEVER = auto()


class Rank(IntEnum):
    """优先度: where a talent and a skill clash, the higher prevails."""

    GEAR = 0
    D = 1
    TIER_1 = 2
    C = 3
    TIER_2 = 4
    B = 5
    TIER_3 = 6
    A = 7
    TIER_4 = 8
    S = 9
    RULE = 10  # Base numbers, states and commands, which nothing cancels


class Grade(StrEnum):
    """天赋等级, in the order of the d5 that rolls it."""

    S = "S"
    A = "A"
    B = "B"
    C = "C"
    D = "D"

    @property
    def rank(self) -> Rank:
        """Give the grade's priority."""
        return Rank[self.value]


class Effect(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One change to one number, in any of the cases `when`, or always if there are none.

    An effect that `cancels` also voids every change of lower rank to that number.
    """

    stat: Stat
    amount: Amount = 0
    when: Cases = ()
    reach: Recipient = Recipient.SELF
    cancels: bool = False
    id: Count = 0


Effects: TypeAlias = Annotated[tuple[Effect, ...], Meta(max_length=MAX_EFFECTS)]


class Buff(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Effects that wait on a character until their charges or their clock run out.

    A skill's buff takes its name from `key`. A `secret` one is left off the player's sheet.
    """

    key: Name
    effects: Effects = ()
    spent_by: Annotated[tuple[Trigger, ...], Meta(max_length=len(Trigger))] = ()
    when: Cases = ()
    charges: Annotated[int, Meta(ge=1, le=MAX_AMOUNT)] = 1
    clock: Clock = Clock.ROUND
    stacks: bool = False
    name: Name = ""
    rank: Rank = Rank.GEAR
    secret: bool = False
    unseen: Count = 0  # Of `charges`, those that went on rolls which the player never heard of

    @property
    def live(self) -> bool:
        """Tell whether it has a real charge left, and not only one that the sheet still shows."""
        return self.charges > self.unseen


Buffs: TypeAlias = Annotated[tuple[Buff, ...], Meta(max_length=100)]


class Power(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """What a skill or talent does: `effects` always, and `buffs` and gains when it is used.

    It is passive if `sp` is None. A limit of 0 is no limit.
    """

    effects: Effects = ()
    sp: Count | None = None
    buffs: Buffs = ()
    per_round: Count = 0
    per_game: Count = 0
    gain_hp: Count = 0
    gain_ap: Count = 0


class Talent(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """天赋, written by the GM. With `skill`, it is the GM's text for that skill instead."""

    name: Name
    grade: Grade = Grade.B
    power: Power = Power()
    note: Note = ""
    skill: Name = ""
    id: Count = 0

    @property
    def key(self) -> str:
        """Give the key of its uses, buffs and orders. `Renaming` keeps those in step."""
        return f"*{self.name}"[:MAX_NAME]


def applies(when: tuple[Case, ...], situation: Situation) -> bool:
    """Tell whether any of the cases `when` holds. With none listed, it always does."""
    return not when or not situation.isdisjoint(when)
