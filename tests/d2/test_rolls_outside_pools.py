import pytest

from tests.d2.fight.staging import encounter_of
from touban.d2.fight.commands import Act
from touban.d2.fight.perform import perform
from touban.d2.mechanics.harm import fall_roll
from touban.dice.progress import look_ahead


@pytest.mark.parametrize(
    ("metres", "kilograms", "dice"),
    [(30, 0, "18d2"), (30, 50, "18d2+10"), (29, 14, "12d2+2"), (9, 0, "0d2")],
)
def test_falls_count_whole_steps(metres, kilograms, dice):
    assert str(fall_roll(metres, kilograms).dice) == dice


@pytest.mark.parametrize(("total", "acts"), [(98, False), (99, True)])
def test_the_blind_act_on_99_or_more(total, acts):
    fight = encounter_of({"cast": {"A": {"conditions": {"blind": 1}}, "B": {}}})
    attack = perform(fight, Act(1, targets=(2,)))
    progress = look_ahead(attack, lambda roll: total if roll.key == "blind" else None)
    assert str(progress.steps[0].roll.dice) == "1d100"
    assert (progress.waiting is not None) is acts
