"""What can be done to one combatant without naming another: the controls of a sheet, as data."""

from typing import Annotated, TypeAlias

from msgspec import Meta

from touban.d2.character import Layers
from touban.d2.gear import Edge
from touban.d2.mechanics.harm import WOUNDS
from touban.d2.stats import NO_POINTS, Check, Name, Points, Stat, Tagged
from touban.d2.statuses.states import AnyCondition, Condition, Rounds, RoundsLeft

Amount: TypeAlias = Annotated[int, Meta(ge=0, le=1_000_000)]


class TakeHit(Tagged, frozen=True):
    """An attack's final damage. It is a `chip` if it came through a defence that held."""

    damage: Amount
    edge: Edge = Edge.NONE
    wounds: tuple[Condition, ...] = WOUNDS
    chip: bool = False


class LoseHp(Tagged, frozen=True):
    amount: Amount


class Fall(Tagged, frozen=True):
    """The character falls or, given a weight, something falls on it."""

    metres: Annotated[int, Meta(ge=0, le=10_000)]
    kilograms: Amount = 0


class Heal(Tagged, frozen=True):
    amount: Amount


class SetHp(Tagged, frozen=True):
    hp: Amount


class Spend(Tagged, frozen=True):
    cost: Points


class SetReserve(Tagged, frozen=True):
    stat: Stat
    left: Amount


class Make(Tagged, frozen=True):
    """Make a move. As a GM's edit of a combatant, it takes no part of a turn."""

    move: str = "attack"
    spend: Points = NO_POINTS
    weapon: int | None = None
    on_self: bool = False  # For a technique that could be used on an ally instead
    metres: int | None = None  # Of a charge, in place of what was walked


class SetCondition(Tagged, frozen=True):
    condition: AnyCondition
    layers: Amount = 1


class SetRounds(Tagged, frozen=True):
    """Say how many rounds a condition has left."""

    condition: AnyCondition
    rounds: Rounds


class Qualify(Tagged, frozen=True):
    """Say whether a condition applies to the roll at hand, and whom or what it concerns."""

    condition: AnyCondition
    waived: bool = False
    note: Name = ""


class SetAdvantage(Tagged, frozen=True):
    layers: Layers
    also: tuple[Check, ...] = ()


class HoldWeapon(Tagged, frozen=True):
    weapon: int
    held: bool = True


class HoldShield(Tagged, frozen=True):
    held: bool = True


class Bandage(Tagged, frozen=True):
    """Be bandaged, by anyone."""


class Stabilise(Tagged, frozen=True):
    """Be helped when dying, by anyone."""


class DeathSave(Tagged, frozen=True):
    """Make a death save while no turns are taken. In a fight, each turn brings its own."""


class SetCountdown(Tagged, frozen=True):
    rounds_left: RoundsLeft


class RollMovement(Tagged, frozen=True):
    pass


class RecoverFully(Tagged, frozen=True):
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
    | RecoverFully
)
