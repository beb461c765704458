from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.effects import Buff, Effect, Stat
from touban.kq.ladder import Band, band, multiplier
from touban.kq.mechanics.checks import Check
from touban.kq.odds import prospects
from touban.kq.settings import Settings


@pytest.mark.parametrize(
    ("die", "damage"),
    [
        (5, "0"),
        (6, "0.5"),
        (99, "0.5"),
        (100, "5"),
        (189, "5"),
        (190, "6.5"),
        (197, "6.5"),
        (198, "7.5"),
    ],
)
def test_a_plain_attack_of_power_five(die, damage):
    assert 5 * multiplier(band(die, die, die), 100, Settings()) == Fraction(damage)


def test_evasion_makes_a_graze_of_a_crit_but_not_of_an_absolute_one():
    assert [band(die, die, die - 105) for die in (10, 195, 198)] == [
        Band.GRAZE,
        Band.GRAZE,
        Band.ABSOLUTE,
    ]


def test_a_graze_takes_90_points_or_leaves_a_tenth():
    assert multiplier(Band.GRAZE, 200, Settings()) == Fraction(110, 100)
    assert multiplier(Band.GRAZE, 30, Settings()) == 0
    assert multiplier(Band.GRAZE, 200, Settings(graze_is_a_tenth=True)) == Fraction(20, 100)


def odds(*armed, skills=(), initial=0, hit=0, crit=0, evasion=0):
    effects = (Effect(Stat.INITIAL, initial), Effect(Stat.HIT, hit), Effect(Stat.CRIT, crit))
    character = Character(
        "A", Build(skills=skills), armed=(Buff("bonus", effects), *map(Buff, armed))
    )
    found = prospects(character, Settings(), Check.ATTACK, evasion)
    return {result: prospect.chance for result, prospect in found.items()}


def test_plain_odds():
    assert [chance * 200 for chance in odds().values()] == [5, 94, 90, 8, 3]
    assert odds("instant_kill", evasion=500)[Band.ABSOLUTE] == 1


@settings(derandomize=True, max_examples=100)
@given(*[st.integers(-300, 300)] * 4)
def test_odds_agree_with_counting_every_face(initial, hit, crit, evasion):
    counted = Counter(
        band(die, die + initial, die + initial + hit - evasion, crit) for die in range(1, 201)
    )
    expected = {each: Fraction(counted[each], 200) for each in Band}
    assert odds(initial=initial, hit=hit, crit=crit, evasion=evasion) == expected


def test_odds_with_luck_skills_agree_with_icepool():
    def second_chance(first, second):
        return first if first >= 50 else 1 if first + second > 200 else first + second

    die = icepool.map(second_chance, icepool.d(200), icepool.d(200))
    fork = icepool.Die({100: 50, -200: 20, 0: 30})
    result = icepool.map(lambda d, shift: band(d, d + 10 + shift, d + 30 + shift).value, die, fork)
    expected = {each: result.probability(each.value) for each in Band}
    assert odds("fork_of_fate", skills=("beyond_fate",), initial=10, hit=20) == expected
