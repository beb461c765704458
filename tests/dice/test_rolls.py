from collections import Counter
from random import Random

import pytest

from tests.dice.fixed import FixedDice
from touban.dice.pool import Dice, Modifier, Pool, Stage
from touban.dice.progress import look_ahead
from touban.dice.rolls import Roll, run
from touban.dice.sources import LocalDice
from touban.errors import FieldError
from touban.text import verbatim

WHY = verbatim("why")


def duel():
    hit = yield Roll("hit", WHY, Dice(10))
    evasion = yield Roll("evasion", WHY, Dice(8, advantage=-1), resists=True)
    if hit <= evasion:
        return 0
    return (yield Roll("damage", WHY, Dice(4, bonus=1))) + (yield Roll("none", WHY, Dice(0, 2, 3)))


def test_a_suppressed_modifier_does_not_count():
    pool = Pool((Modifier(WHY, 10), Modifier(WHY, 5, suppressed=WHY)))
    assert pool.dice == Dice(10)


def test_fixed_points_outlive_the_dice():
    pool = Pool((Modifier(WHY, 2), Modifier(WHY, -3, Stage.FLAT), Modifier(WHY, 5, Stage.POINTS)))
    assert pool.dice == Dice(0, bonus=5)


def test_dice_with_one_possible_total_are_not_asked_for():
    assert run(duel(), FixedDice(["10d2 = 15", "8d2 worst of 2 = 9", "4d2+1 = 7"])) == 10


@pytest.mark.parametrize("throws", [["9d2 = 15"], ["10d2 = 15"], ["10d2 = 15", "8d2 = 9"]])
def test_fixed_dice_fail_on_a_wrong_or_missing_die(throws):
    with pytest.raises(LookupError):
        run(duel(), FixedDice(throws))


def test_an_impossible_total_is_refused():
    with pytest.raises(FieldError, match="10 to 20"):
        run(duel(), FixedDice(["10d2 = 21"]))


def test_looking_ahead_lists_the_rolls_that_may_come():
    progress = look_ahead(duel(), lambda roll: {"hit": 12}.get(roll.key))
    assert [(step.roll.key, step.total) for step in progress.steps] == [
        ("hit", 12),
        ("evasion", None),
        ("damage", None),
    ]
    assert progress.result is None


def test_a_miss_needs_no_more_rolls():
    progress = look_ahead(duel(), lambda roll: {"hit": 12, "evasion": 12}.get(roll.key))
    assert (len(progress.steps), progress.waiting, progress.result) == (2, None, 0)


@pytest.mark.parametrize(
    ("dice", "sixteenths"),
    [
        (Dice(2), {2: 4, 3: 8, 4: 4}),
        (Dice(2, bonus=5, advantage=1), {7: 1, 8: 8, 9: 7}),
        (Dice(1, sides=4, advantage=-1), {1: 7, 2: 5, 3: 3, 4: 1}),
    ],
)
def test_local_dice_are_fair(dice, sixteenths):
    local = LocalDice(Random(1))
    seen = Counter(local.total(dice) for _ in range(16_000))
    assert {total: round(times / 1000) for total, times in seen.items()} == sixteenths
