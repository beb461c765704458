"""The two-worlds comparison of `test_secrets`, for set-up, the ending and Beyond Fate."""

import pytest
from msgspec.structs import replace

from tests.kq.game.casebook import command_of, named, stage
from tests.kq.game.test_secrets import outputs, world
from touban.dice.rolls import run
from touban.kq.game.knowledge.reports import sheet_for, told
from touban.kq.game.perform import perform
from touban.kq.sheet import Orders

DOINGS = [{"do": "Hide"}, {"do": "EndRound"}, {"do": "Move", "to": 2}]
END = {"do": "EndGame"}


def scattered(seed):
    return world([{"do": "ScatterLoot", "seed": seed, "count": 12}])


def far_rooms(word):
    plans = [
        {"name": "Area 5", "description": word, "loot": [{"template": word, "needs": 0}]},
        {"name": word, "exits": ["Area 6"]},
        {"name": "Area 1", "note": word, "loot": [{"template": word, "needs": 900}]},
    ]
    return world([{"do": "SetMap", "areas": plans}])


def fallen(names):
    cast = {"B": {"area": 4}}
    return world([{"do": "Overrule", "player": each, "hp": 0} for each in names], cast)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (scattered(1), scattered(2)),
        (far_rooms("gun"), far_rooms("vest")),
        (fallen(""), fallen("BEF")),
    ],
    ids=["scattered loot", "an imported map", "being the last one alive"],
)
def test_a_player_learns_nothing_of(one, other):
    assert outputs(one, DOINGS) == outputs(other, DOINGS)


def test_the_comparison_sees_the_end_once_the_gm_declares_it():
    assert outputs(fallen("BEF"), [END]) != outputs(fallen("BEF"), [])


def walk(case, below, dice):
    """A walks into area 2, where every die that is asked for shows the next of `dice`."""
    game, asked = stage({"cast": {"A": {"skills": "beyond_fate"}, "B": {"area": 6}}} | case), []
    walker = replace(named(game, "A"), standing=Orders(second_die_below=below))
    game = replace(game, players=(walker, *game.players[1:]))
    faces = list(dice)

    def total(roll):
        if roll.roller == "A" or roll.options:
            asked.append(roll)
        return faces.pop(0)

    outcome = run(perform(game, command_of(game, {"do": "Move", "to": 2})), total)
    return asked, told(outcome.events, walker.id), sheet_for(outcome.state, walker.id)


@pytest.mark.parametrize(("below", "trigger", "dice"), [(None, 10, [20]), (50, 100, [20, 90])])
def test_beyond_fate_tells_nothing_of_a_trap_that_does_not_spring(below, trigger, dice):
    assert walk({"traps": [{"area": 2, "trigger": trigger}]}, below, dice) == walk({}, below, [])


@pytest.mark.parametrize("below", [None, 50])
def test_beyond_fate_tells_nothing_of_a_meeting_that_does_not_happen(below):
    keen = {"name": "Keen", "power": {"effects": [{"stat": "encounter", "amount": -80}]}}
    cast = {"A": {"skills": "beyond_fate"}, "B": {"area": 2, "talents": [keen]}}
    assert walk({"cast": cast}, below, [20]) == walk({}, below, [])


@pytest.mark.parametrize(("below", "dice", "uses"), [(None, [20, 1], 0), (50, [20, 30, 1], 1)])
def test_a_trap_that_springs_takes_the_use_that_the_standing_order_made(below, dice, uses):
    asked, _, sheet = walk({"traps": [{"area": 2}]}, below, dice)
    assert (asked, sheet.character.hp, sheet.character.used("beyond_fate").this_game) == (
        [],
        800,
        uses,
    )
