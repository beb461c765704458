"""A procedure with only some of its totals known."""

from collections.abc import Callable
from typing import Generic, TypeVar

from msgspec import Struct

from touban.dice.rolls import Procedure, Roll, run
from touban.errors import RuleError
from touban.text import Text

T = TypeVar("T")


class Step(Struct, frozen=True):
    roll: Roll
    total: int | None


class Progress(Struct, Generic[T], frozen=True):
    """Steps after the first unknown total are the ones that may still be asked for."""

    steps: tuple[Step, ...]
    result: T | None = None
    refusal: Text | None = None

    @property
    def waiting(self) -> Roll | None:
        return next((step.roll for step in self.steps if step.total is None), None)


def look_ahead(procedure: Procedure[T], known: Callable[[Roll], int | None]) -> Progress[T]:
    """Run as far as can be, assuming each unknown total to be the one that carries on."""
    steps: list[Step] = []

    def answer(roll: Roll) -> int:
        total = known(roll)
        # A choice is put only once the dice that lead to it have been seen.
        if not roll.options or all(step.total is not None for step in steps):
            steps.append(Step(roll, total))
        if total is not None:
            return total
        return roll.dice.lowest if roll.resists or roll.options else roll.dice.highest

    try:
        result, refusal = run(procedure, answer), None
    except RuleError as error:
        result, refusal = None, error.reason
    if any(step.total is None for step in steps):
        return Progress(tuple(steps))
    return Progress(tuple(steps), result, refusal)
