"""Dice that are rolled here, and not at a table or in a chat."""

from random import Random

from msgspec.structs import replace

from touban.dice.pool import Dice
from touban.dice.rolls import Roll


class LocalDice:
    """A source of totals that throws the dice itself, and takes the first option of a choice."""

    def __init__(self, random: Random | None = None) -> None:
        self._random = random or Random()

    def __call__(self, roll: Roll) -> int:
        return 1 if roll.options else self.total(roll.dice)

    def total(self, dice: Dice) -> int:
        if dice.advantage:
            keep, once = min if dice.advantage < 0 else max, replace(dice, advantage=0)
            return keep(map(self.total, [once] * dice.throws))
        if dice.sides == 2:
            return dice.count + self._random.getrandbits(dice.count).bit_count() + dice.bonus
        return sum(self._random.randint(1, dice.sides) for _ in range(dice.count)) + dice.bonus
