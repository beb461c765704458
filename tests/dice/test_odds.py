from collections import Counter
from fractions import Fraction
from itertools import product
from operator import mul
from random import Random

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touban.dice.odds import (
    chance_to_beat,
    distribution,
    float_chance_to_beat,
    opposed,
    quick_chance_to_beat,
    winning_margins,
)
from touban.dice.pool import Dice
from touban.dice.sliding import sliding_sums

small_dice = st.builds(
    Dice, st.integers(0, 3), st.integers(1, 3), st.integers(-3, 3), st.integers(-2, 2)
)
seeded = settings(derandomize=True, deadline=None, max_examples=150)


def every_throw(dice):
    sums = [sum(faces) for faces in product(range(1, dice.sides + 1), repeat=dice.count)]
    keep = min if dice.advantage < 0 else max
    return Counter(keep(tries) + dice.bonus for tries in product(sums, repeat=dice.throws))


def wins_by_margin(first, second):
    margins, ways = winning_margins(first, second)
    return {margin: next(ways) for margin in margins}


def every_margin(first, second):
    margins = Counter()
    for (ours, a), (theirs, b) in product(every_throw(first).items(), every_throw(second).items()):
        margins[ours - theirs] += a * b
    return margins


@seeded
@given(small_dice)
def test_a_distribution_counts_every_throw(dice):
    throws = every_throw(dice)
    assert dict(distribution(dice).items()) == throws
    assert (dice.lowest, dice.highest) == (min(throws), max(throws))


@seeded
@given(small_dice, small_dice, st.integers(-2, 4))
def test_chance_to_beat_counts_every_pair(first, second, by):
    margins = every_margin(first, second)
    wins = sum(ways for margin, ways in margins.items() if margin >= by)
    assert chance_to_beat(first, second, by) == Fraction(wins, margins.total())


@seeded
@given(small_dice, small_dice)
def test_winning_margins_count_every_pair(first, second):
    wins = {margin: ways for margin, ways in every_margin(first, second).items() if margin > 0}
    assert wins_by_margin(first, second) == wins


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [(39, 40), (40, 3), (41, 70), (86, 85), (171, 164), (90, 0), (60, 119), (201, 190)],
)
def test_winning_margins_of_large_pools_agree_with_icepool(ours, theirs):
    margins = (ours @ icepool.d2).highest(2) - theirs @ icepool.d2
    wins = {margin: ways for margin, ways in margins.items() if margin > 0}
    assert wins_by_margin(Dice(ours, advantage=1), Dice(theirs)) == wins


@pytest.mark.parametrize("advantage", [-3, 0, 2])
def test_large_pools_agree_with_icepool(advantage):
    ours = 35 @ icepool.d2 + 5
    kept = ours.lowest(-advantage + 1) if advantage < 0 else ours.highest(advantage + 1)
    expected = (kept > 41 @ icepool.d2).probability(True)
    assert chance_to_beat(Dice(35, 2, 5, advantage), Dice(41)) == expected


@pytest.mark.parametrize("advantage", [(0, 0), (3, -3), (-3, 3), (2, 1)])
@pytest.mark.parametrize("bonus", [-900, -500, -40, 0, 300])
def test_shortened_counts_give_the_float_of_the_exact_chance(advantage, bonus):
    first, second = Dice(1300, 2, bonus, advantage[0]), Dice(1200, 2, 0, advantage[1])
    assert float_chance_to_beat(first, second) == float(chance_to_beat(first, second))


def test_huge_pools_with_advantage_are_rounded_only_far_past_what_is_shown():
    first, second = Dice(400, advantage=3), Dice(420, advantage=-1)
    for by in (-500, -439, 0, 25, 380, 381):
        exact, quick = chance_to_beat(first, second, by), quick_chance_to_beat(first, second, by)
        assert abs(exact - quick) < Fraction(1, 10**30)
        assert (exact == 0, exact == 1) == (quick == 0, quick == 1)
    ours, theirs = opposed(first, second)
    wins = sum(wins_by_margin(first, second).values())
    assert Fraction(wins, ours.throws * theirs.throws) == quick_chance_to_beat(first, second)


@pytest.mark.parametrize("ours", [0, 1, 39, 40, 41, 42, 43, 99, 158, 161, 203])
@pytest.mark.parametrize("theirs", [1, 2, 61, 62, 63, 64, 170])
def test_sliding_sums_of_any_length_are_the_plain_sums(ours, theirs):
    random = Random(ours * theirs)
    first, second = ([random.getrandbits(90) for _ in range(each)] for each in (ours, theirs))
    plain = [sum(map(mul, first[shift:], second)) for shift in range(ours)]
    found = list(sliding_sums(first, second))
    assert found[:ours] == plain
    assert not any(found[ours:])
