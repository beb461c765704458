"""What is left of a turn, as a fight and a sheet both keep it."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta

from touban.d2.stats import Count, Record, Words
from touban.d2.statuses.states import MAX_STATUSES, AnyCondition

MAX_ACTIONS = 9

Gained: TypeAlias = Annotated[tuple[AnyCondition, ...], Meta(max_length=MAX_STATUSES)]


class Plan(StrEnum):
    """What a combatant has declared its turn to be."""

    NORMAL = "normal"
    FULL_ATTACK = "full_attack"  # 全回合攻擊
    HELD_ATTACK = "held_attack"  # The full attack of one who is held
    FULL_MOVE = "full_move"  # 全回合移動
    WITHDRAW = "withdraw"  # 撤退
    BREATHER = "breather"  # 喘息
    READY = "ready"  # 準備動作
    STILL = "still"  # Any other move that takes the whole turn


class Turn(Record, frozen=True):
    """What is left of a combatant's latest turn. It is `open` while the combatant may use it."""

    open: bool = False
    plan: Plan = Plan.NORMAL
    actions: Annotated[int, Meta(ge=0, le=MAX_ACTIONS)] = 1
    moved_cm: Count = 0
    stopped: bool = False
    brace_used: bool = False
    trigger: Words = ""
    left_zone: bool = False


class OwnTurn(Record, frozen=True):
    """Where a sheet stands in the round. A fight keeps this itself, for all its combatants.

    `gained` lists the timed conditions that began on the character's own turn. The turn is
    `counted`, and the reaction with it, only once the player has marked a turn's start.
    """

    open: bool = False
    gained: Gained = ()
    counted: Turn | None = None
    reacted: bool = False
