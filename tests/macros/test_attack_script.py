"""The Foundry script that words a d2 attack. Totals are forced as fixed points with no dice."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.macros.readers import ENGLISH, foundry_lines
from touban.d2.fight.attack import damage
from touban.d2.settings import Settings
from touban.macros.d2.attack import foundry_script

USUAL = Settings()
KEYS = [
    *("hit.attacker", "evasion.target", "damage.attacker"),
    *("defence.target", "speed.attacker", "speed.target"),
]


def said(node, totals, rules=USUAL):
    answers = {f"{key}.count": 0 for key in KEYS}
    answers |= {f"{key}.bonus": total for key, total in zip(KEYS, totals, strict=False)}
    [message] = node("foundry", script=foundry_script(rules, ENGLISH), answers=answers)["messages"]
    return foundry_lines(message)[-1], len(message["rolls"])


def dealt(words):
    return 0 if "nothing" in words else int(words.rpartition(" ")[2])


def test_a_tied_hit_misses_and_nothing_more_is_rolled(node):
    assert said(node, [50, 50]) == ("The attack misses.", 2)


@pytest.mark.parametrize(
    ("attack", "defence", "expected"),
    [(50, 55, 5), (50, 75, 5), (50, 76, 0), (80, 81, 5), (19, 20, 1), (9, 9, 0)],
)
def test_a_defence_that_holds_takes_chip_damage_and_no_speed_roll(node, attack, defence, expected):
    words, rolls = said(node, [2, 1, attack, defence])
    assert (dealt(words), rolls) == (expected, 4)


@pytest.mark.parametrize(("speed", "expected"), [(25, 5), (24, 4), (16, 4), (15, 2)])
def test_speed_scales_a_won_attack(node, speed, expected):
    assert said(node, [2, 1, 10, 6, speed, 20]) == (f"The attack wins by 4. Damage: {expected}", 6)


@given(
    st.tuples(*[st.integers(0, 90)] * 2, *[st.integers(0, 12)] * 2),
    st.builds(Settings, st.sampled_from([125, 150]), never_below_chip=st.booleans()),
)
def test_the_script_agrees_with_the_python_rules(node, totals, rules):
    attack, defence, speed, target_speed = totals
    expected = damage.held_damage(attack, defence, damage.UNCHANGED)
    if attack > defence:
        won = damage.won_damage(attack - defence, damage.speed_factor(speed, target_speed, rules))
        expected = max(won, damage.least_damage(attack, damage.UNCHANGED, rules))
    assert dealt(said(node, [2, 1, *totals], rules)[0]) == expected
