"""Rules ask for dice and never roll: a procedure yields a `Roll` and is sent its total."""

from collections.abc import Callable, Generator, Mapping
from typing import Generic, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.pool import Dice, Modifier, Pool
from touban.errors import FieldError
from touban.text import Text, msg

T = TypeVar("T")
State = TypeVar("State")
Event = TypeVar("Event")


class Roll(Struct, frozen=True, cache_hash=True):
    """A request for one total.

    `key` is short ASCII, such as `evasion.c3`. It is unique within a procedure and does not
    depend on earlier totals, so typed and pasted totals can be matched to it.
    `resists` marks the side whose high total would end the procedure early.
    `roller` is a name to show, which two may share; `who` is the roller's id at a table, or 0.
    `tie_break` counts the ties that led to the roll.
    With `options` it is a choice for `roller` to make, and its total numbers the one taken, from 1.
    """

    key: str
    label: Text
    dice: Dice
    reasons: tuple[Modifier, ...] = ()
    roller: Text | str = ""
    resists: bool = False
    options: tuple[Text, ...] = ()
    who: int = 0
    tie_break: int = 0

    @classmethod
    def of(
        cls,
        key: str,
        label: Text,
        pool: Pool,
        roller: Text | str = "",
        *,
        resists: bool = False,
        who: int = 0,
    ) -> "Roll":
        """Ask for a pool's dice, with its modifiers as the reasons."""
        return cls(key, label, pool.dice, pool.modifiers, roller, resists, who=who)

    def plus(self, *modifiers: Modifier) -> "Roll":
        """Add reasons to the roll of a pool, and work its dice out again."""
        pool = Pool(self.reasons + modifiers)
        return replace(self, dice=pool.dice, reasons=pool.modifiers)

    def by(self, who: int) -> "Roll":
        """Mark the roll as that of one of several at a table."""
        return replace(self, key=f"{self.key}.c{who}", who=who)

    def check(self, total: int) -> int:
        """Return a total that the dice can show, and refuse any other."""
        dice = self.dice
        if not dice.count <= total - dice.bonus <= dice.count * dice.sides:
            problem = msg(
                "{dice} gives {low} to {high}, so it cannot be {total}",
                dice=str(self.dice),
                low=self.dice.lowest,
                high=self.dice.highest,
                total=total,
            )
            raise FieldError(self.label, problem)
        return total


class Outcome(Struct, Generic[State, Event], frozen=True):
    """What a command led to. Keeping `state` applies it; dropping it was a preview."""

    state: State
    events: tuple[Event, ...] = ()


Procedure: TypeAlias = Generator[Roll, int, T]
Source: TypeAlias = Callable[[Roll], int]


def choose(
    key: str, question: Text, chooser: Text | str, options: Mapping[T, Text], who: int = 0
) -> Procedure[T]:
    """Ask a person to take one of some options, by the same path as a roll.

    Put the cautious one first: dice with nobody to ask take that. A lone option is not asked.
    """
    labels = tuple(options.values())
    taken = yield Roll(key, question, Dice(1, len(labels)), roller=chooser, options=labels, who=who)
    return list(options)[taken - 1]


def run(procedure: Procedure[T], source: Source) -> T:
    """Drive a procedure to its end. Dice with one possible total are never asked for."""
    try:
        roll = next(procedure)
        while True:
            dice = roll.dice
            varies = dice.count and dice.sides > 1
            roll = procedure.send(roll.check(source(roll)) if varies else dice.lowest)
    except StopIteration as finished:
        result: T = finished.value
        return result
