"""Exact chances of dice totals, counted in whole numbers of equally likely throws."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, chain, repeat
from operator import mul, sub

from msgspec import Struct

from touban.dice.pool import Dice
from touban.dice.sliding import sliding_sums

# Finer than the smallest float, which is 2 ** -1074, even after thousands of roundings.
_FLOAT_BITS = 1150
# With advantage, counts longer than this take minutes to multiply out, and are cut short.
_EXACT_BITS = 1200
_KEPT_BITS = 128


class Distribution(Struct, frozen=True):
    """`ways[i]` of the `throws` total `totals[i]`, and `below[i]` total less than that."""

    totals: range
    ways: tuple[int, ...]
    below: tuple[int, ...]
    throws: int

    def items(self) -> Iterator[tuple[int, int]]:
        """Each total with its number of ways."""
        return enumerate(self.ways, self.totals.start)

    def ways_below(self, totals: Iterable[int]) -> list[int]:
        """For each total, the throws that fall short of it."""
        below, throws, lowest, past = self.below, self.throws, self.totals.start, self.totals.stop
        return [0 if n < lowest else below[n - lowest] if n < past else throws for n in totals]

    def ways_over(self, other: "Distribution", limits: Iterable[int]) -> int:
        """The ways of both in which the other falls short of the limit for each total here."""
        return sum(map(mul, self.ways, other.ways_below(limits)))

    def chance_at_least(self, total: int) -> Fraction:
        return Fraction(self.throws - self.ways_below((total,))[0], self.throws)


@lru_cache(maxsize=32)
def distribution(dice: Dice) -> Distribution:
    """Count the throws that give each total of some dice."""
    ways = _binomial_row(dice.count) if dice.sides == 2 else _sum_row(dice.count, dice.sides)
    if dice.advantage:
        return _from_below(dice, _kept_below((0, *accumulate(ways)), dice))
    return _from_ways(dice, ways)


def _kept_below(below: Sequence[int], dice: Dice) -> list[int]:
    """The best of several throws is below a total only if all are, and the worst if any is."""
    throws, whole = dice.throws, below[-1]
    if dice.advantage > 0:
        return [count**throws for count in below]
    everything = whole**throws
    return [everything - (whole - count) ** throws for count in below]


def _from_ways(dice: Dice, ways: list[int]) -> Distribution:
    lowest, below = dice.count + dice.bonus, (0, *accumulate(ways))
    return Distribution(range(lowest, lowest + len(ways)), tuple(ways), below, below[-1])


def _from_below(dice: Dice, below: list[int]) -> Distribution:
    lowest, ways = dice.count + dice.bonus, tuple(map(sub, below[1:], below))
    return Distribution(range(lowest, lowest + len(ways)), ways, tuple(below), below[-1])


def _shortened(dice: Dice, bits: int = _FLOAT_BITS) -> Distribution:
    """The distribution with only the leading bits of its counts."""

    def leading(counts: Sequence[int]) -> list[int]:
        spare = max(0, counts[-1].bit_length() - bits)
        return [count >> spare for count in counts]

    once = leading(distribution(Dice(dice.count, dice.sides)).below)
    # Far from the middle the counts no longer differ, so each is worked out once.
    distinct = list(dict.fromkeys(once))
    kept = dict(zip(distinct, leading(_kept_below(distinct, dice)), strict=True))
    return _from_below(dice, [kept[count] for count in once])


@lru_cache(maxsize=32)
def _rounded(dice: Dice) -> Distribution:
    """A short distribution in which every total that can come up still can."""
    return _from_ways(dice, [count or 1 for count in _shortened(dice, _KEPT_BITS).ways])


def _too_long(first: Dice, second: Dice) -> bool:
    if not (first.advantage or second.advantage):
        return False
    return first.count * first.throws > _EXACT_BITS or second.count * second.throws > _EXACT_BITS


def opposed(first: Dice, second: Dice) -> tuple[Distribution, Distribution]:
    """Give the distributions of two pools in a form that is quick to set against each other.

    They are exact unless there is advantage and a side throws over 1,200 dice in all. Then chances
    are right to 30 decimal places, and none becomes impossible or certain.
    """
    find = _rounded if _too_long(first, second) else distribution
    return find(first), find(second)


def _binomial_row(count: int) -> list[int]:
    half, ways = [1], 1
    for heads in range(count // 2):
        half.append(ways := ways * (count - heads) // (heads + 1))
    return half + half[: (count + 1) // 2][::-1]


def _sum_row(count: int, sides: int) -> list[int]:
    row = [1]
    for _ in range(count):
        running = list(accumulate(row + [0] * (sides - 1)))
        row = list(map(sub, running, [0] * sides + running))
    return row


def _difference(first: Dice, second: Dice) -> Distribution | None:
    """First minus second, where that is one plain pool: minus a die is a die less its sides + 1."""
    if first.advantage or second.advantage or first.sides != second.sides:
        return None
    bonus = first.bonus - second.highest - second.count
    return distribution(Dice(first.count + second.count, first.sides, bonus))


def chance_to_beat(first: Dice, second: Dice, by: int = 1) -> Fraction:
    """Give the exact chance that the first total exceeds the second by `by` or more."""
    if difference := _difference(first, second):
        return difference.chance_at_least(by)
    return _chance_to_beat(distribution(first), distribution(second), by)


def quick_chance_to_beat(first: Dice, second: Dice, by: int = 1) -> Fraction:
    """Give `chance_to_beat`, rounded where `opposed` rounds."""
    if _too_long(first, second):
        return _chance_to_beat(*opposed(first, second), by)
    return chance_to_beat(first, second, by)


def float_chance_to_beat(first: Dice, second: Dice) -> float:
    """Give `chance_to_beat` as the nearest float, which is quick for huge pools."""
    return float(_chance_to_beat(_shortened(first), _shortened(second), 1))


def _chance_to_beat(ours: Distribution, theirs: Distribution, by: int) -> Fraction:
    ahead = ours.totals.start - by + 1 - theirs.totals.start
    ways, beaten = (
        (ours.ways[-ahead:], theirs.below) if ahead < 0 else (ours.ways, theirs.below[ahead:])
    )
    wins = sum(map(mul, ways, chain(beaten, repeat(theirs.throws))))
    return Fraction(wins, ours.throws * theirs.throws)


def winning_margins(first: Dice, second: Dice) -> tuple[range, Iterator[int]]:
    """Give the margins by which the first can win, and their ways out of the `opposed` throws.

    The ways are lazy, because with advantage each costs a pass over the totals. Zeros may follow.
    """
    margins = range(max(1, first.lowest - second.highest), first.highest - second.lowest + 1)
    if difference := _difference(first, second):
        return margins, iter(difference.ways[margins.start - difference.totals.start :])
    ours, theirs = opposed(first, second)
    shift = margins.start + theirs.totals.start - ours.totals.start
    shifted = ours.ways[shift:] if shift > 0 else (0,) * -shift + ours.ways
    return margins, sliding_sums(shifted, theirs.ways)
