"""What can be done to one combatant without naming another: the controls of a sheet, as data."""

from typing import TypeAlias

from touban.d2.gear import Edge
from touban.d2.mechanics.harm import WOUNDS
from touban.d2.stats import NO_POINTS, Check, Points, Record, Stat
from touban.d2.statuses.states import AnyCondition, Condition, Rounds


class _Edit(Record, frozen=True, tag=True, tag_field="do"):
    pass


class TakeHit(_Edit, frozen=True):
    """An attack's final damage. It is a `chip` if it came through a defence that held."""

    damage: int
    edge: Edge = Edge.NONE
    wounds: tuple[Condition, ...] = WOUNDS
    chip: bool = False


class LoseHp(_Edit, frozen=True):
    amount: int


class Fall(_Edit, frozen=True):
    """The character falls or, given a weight, something falls on it."""

    metres: int
    kilograms: int = 0


class Heal(_Edit, frozen=True):
    amount: int


class SetHp(_Edit, frozen=True):
    hp: int


class Spend(_Edit, frozen=True):
    cost: Points


class SetReserve(_Edit, frozen=True):
    stat: Stat
    left: int


class Make(_Edit, frozen=True):
    """Make a move under all of its rules but one: it takes no part of a turn."""

    move: str = "attack"
    spend: Points = NO_POINTS
    weapon: int | None = None
    on_self: bool = False  # For a technique that could be used on an ally instead


class SetCondition(_Edit, frozen=True):
    condition: AnyCondition
    layers: int = 1


class SetRounds(_Edit, frozen=True):
    """Say how many rounds a condition has left."""

    condition: AnyCondition
    rounds: Rounds


class Qualify(_Edit, frozen=True):
    """Say whether a condition applies to the roll at hand, and whom or what it concerns."""

    condition: AnyCondition
    waived: bool = False
    note: str = ""


class SetAdvantage(_Edit, frozen=True):
    layers: int
    also: tuple[Check, ...] = ()


class HoldWeapon(_Edit, frozen=True):
    weapon: int
    held: bool = True


class HoldShield(_Edit, frozen=True):
    held: bool = True


class Bandage(_Edit, frozen=True):
    """Be bandaged, by anyone."""


class Stabilise(_Edit, frozen=True):
    """Be helped when dying, by anyone."""


class DeathSave(_Edit, frozen=True):
    """Make a death save while no turns are taken. In a fight, each turn brings its own."""


class SetCountdown(_Edit, frozen=True):
    rounds_left: int


class RollMovement(_Edit, frozen=True):
    pass


class Recover(_Edit, frozen=True):
    """Return to full strength."""


AnyEdit: TypeAlias = (
    TakeHit
    | LoseHp
    | Fall
    | Heal
    | SetHp
    | Spend
    | SetReserve
    | Make
    | SetCondition
    | SetRounds
    | Qualify
    | SetAdvantage
    | HoldWeapon
    | HoldShield
    | Bandage
    | Stabilise
    | DeathSave
    | SetCountdown
    | RollMovement
    | Recover
)
