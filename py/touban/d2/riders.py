"""What a weapon or technique does besides damage, as its owner wrote it."""

from enum import StrEnum
from typing import Annotated, TypeAlias

from msgspec import Meta

from touban.d2.stats import MAX_STAT, RESERVES, Record, Score, Stat
from touban.d2.statuses.states import MAX_OWN_LAYERS, AnyCondition, Condition, PoolChange, Rounds
from touban.dice.pool import Dice

MAX_RIDERS = 8
MAX_PUSH_METRES = 100


class Does(StrEnum):
    GIVE = "give"
    REMOVE = "remove"
    HEAL = "heal"
    RESTORE = "restore"
    PUSH = "push"
    GRANT = "grant"


class When(StrEnum):
    HIT = "hit"
    MARGIN = "margin"  # Of the damage roll over the defence
    CONTEST = "contest"  # 物攻對抗


class OwnRider(Record, frozen=True):
    """One thing that follows from a hit, or from winning by `margin` or more.

    It falls on the target or, with `on_self`, on the user. Each kind reads its own fields:

    - give: `condition`, `layers` (else one) and `rounds` (else as long as it usually lasts);
    - remove: `condition` and `layers` (else all);
    - heal: `dice` d2 and `amount`; restore: the same, and `stat`;
    - push: `metres`;
    - grant: `change` and `rounds` (else one).
    """

    does: Does
    when: When = When.HIT
    margin: Annotated[int, Meta(ge=1, le=MAX_STAT)] = 1
    on_self: bool = False
    condition: AnyCondition = Condition.POISONED
    layers: Annotated[int, Meta(ge=1, le=MAX_OWN_LAYERS)] | None = None
    rounds: Rounds | None = None
    dice: Score = 0
    amount: Score = 0
    stat: Stat = Stat.MAGIC
    metres: Annotated[int, Meta(ge=1, le=MAX_PUSH_METRES)] = 1
    change: PoolChange = PoolChange()

    def __post_init__(self) -> None:
        if self.stat not in RESERVES:
            raise ValueError(f"{self.stat} is no reserve")
        if self.condition in (Condition.HELD, Condition.HOLDING):
            raise ValueError("only a grapple makes or ends a hold")

    @property
    def gain(self) -> Dice:
        """The HP or points that it gives back."""
        return Dice(self.dice, bonus=self.amount)


OwnRiders: TypeAlias = Annotated[tuple[OwnRider, ...], Meta(max_length=MAX_RIDERS)]
