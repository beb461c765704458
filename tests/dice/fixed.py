"""Dice whose totals are fixed in advance."""

from collections import deque


class FixedDice:
    """Totals in order, each naming the dice that it expects: `"35d2+5 = 58"`.

    Advantage is written after the dice: `"20d2 best of 2 = 33"`, `"20d2 worst of 3 = 28"`.
    The second option of a choice is `"choice = 2"`.
    """

    def __init__(self, throws):
        self.unused = deque(throws)

    def __call__(self, roll):
        asked = "choice" if roll.options else str(roll.dice)
        if roll.dice.advantage:
            asked += f" {'best' if roll.dice.advantage > 0 else 'worst'} of {roll.dice.throws}"
        if not self.unused:
            raise LookupError(f"no total is left for {roll.key} ({asked})")
        expected, _, total = self.unused.popleft().partition("=")
        if expected.strip() != asked:
            raise LookupError(f"{roll.key} rolls {asked}, not {expected.strip()}")
        return int(total)
