"""Dice that are rolled here, and not at a table or in a chat."""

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
