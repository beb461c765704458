"""Where totals come from: local dice, or a list fixed in advance."""

from collections import deque
from collections.abc import Iterable
from random import Random

from touban.dice.pool import Dice
from touban.dice.rolls import Roll


class LocalDice:
    def __init__(self, random: Random | None = None) -> None:
        self._random = random or Random()

    def __call__(self, roll: Roll) -> int:
        return 1 if roll.options else self.total(roll.dice)

    def total(self, dice: Dice) -> int:
        if not dice.advantage:
            return self._throw(dice) + dice.bonus
        keep = min if dice.advantage < 0 else max
        return keep(self._throw(dice) for _ in range(dice.throws)) + dice.bonus

    def _throw(self, dice: Dice) -> int:
        if dice.sides == 2:
            return dice.count + self._random.getrandbits(dice.count).bit_count()
        return sum(self._random.randint(1, dice.sides) for _ in range(dice.count))


class FixedDice:
    """Totals in order, each naming the dice that it expects: `"35d2+5 = 58"`.

    Advantage is written after the dice: `"20d2 best of 2 = 33"`, `"20d2 worst of 3 = 28"`.
    The second option of a choice is `"choice = 2"`.
    """

    def __init__(self, throws: Iterable[str]) -> None:
        self.unused = deque(throws)

    def __call__(self, roll: Roll) -> int:
        asked = "choice" if roll.options else str(roll.dice)
        if roll.dice.advantage:
            asked += f" {'best' if roll.dice.advantage > 0 else 'worst'} of {roll.dice.throws}"
        if not self.unused:
            raise LookupError(f"no total is left for {roll.key} ({asked})")
        expected, _, total = self.unused.popleft().partition("=")
        if expected.strip() != asked:
            raise LookupError(f"{roll.key} rolls {asked}, not {expected.strip()}")
        return int(total)
