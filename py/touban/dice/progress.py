"""A procedure with only some of its totals known."""

from collections.abc import Callable
from itertools import count
from math import inf
from typing import Generic, TypeVar

from msgspec import Struct

from touban.dice.rolls import Procedure, Roll, run
from touban.errors import RuleError
from touban.text import Text

T = TypeVar("T")


class AskedRoll(Struct, frozen=True):
    """A roll with its total, if that is known."""

    roll: Roll
    total: int | None


class PartialRun(Struct, Generic[T], frozen=True):
    """Steps after the first unknown total are the ones that may still be asked for."""

    steps: tuple[AskedRoll, ...]
    result: T | None = None
    refusal: Text | None = None

    @property
    def waiting(self) -> Roll | None:
        return next((step.roll for step in self.steps if step.total is None), None)


def look_ahead(procedure: Procedure[T], known: Callable[[Roll], int | None]) -> PartialRun[T]:
    """Run as far as can be, assuming each unknown total to be the one that carries on.

    A tie-break is listed only once the totals that tied are known.
    """
    steps: list[AskedRoll] = []
    # Neighbouring guesses differ, so that a guessed tie-break does not tie again.
    guesses = count()
    fewest_ties = inf  # Behind any roll whose total is unknown

    def answer(roll: Roll) -> int:
        nonlocal fewest_ties
        total, dice = known(roll), roll.dice
        if roll.tie_break <= fewest_ties:
            steps.append(AskedRoll(roll, total))
        if total is not None:
            return total
        fewest_ties = min(fewest_ties, roll.tie_break)
        if roll.tie_break:
            return dice.highest - next(guesses) % (dice.highest - dice.lowest + 1)
        return dice.lowest if roll.resists else dice.highest

    try:
        result, refusal = run(procedure, answer), None
    except RuleError as error:
        result, refusal = None, error.reason
    if any(step.total is None for step in steps):
        return PartialRun(tuple(steps))
    return PartialRun(tuple(steps), result, refusal)
