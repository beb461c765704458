import typing

import pytest

from tests.d2.casebook import every_case, facts, play, read_cases
from tests.d2.fight.staging import command_of, encounter_of
from touban.d2.fight.attempts import attempt_of, cautions
from touban.d2.fight.commands import Command
from touban.d2.fight.moves.table import MOVES
from touban.d2.fight.perform import perform
from touban.d2.fight.state import check_encounter
from touban.d2.fight.turns.economy import metres_left

STEP_KEYS = ("dice", "refused", "expect", "log", "cautions")
STEPS = [step for case in read_cases("fight") for step in case["steps"] if "refused" not in step]


def fight_facts(encounter):
    names = {None: "", **{each.id: each.character.name for each in encounter.combatants}}
    return {
        "order": [each.character.name for each in encounter.combatants],
        "turn": names[encounter.active],
        "round": encounter.round,
        "openings": [f"{names[o.attacker]} on {names[o.target]}" for o in encounter.openings],
        **{
            each.character.name: {
                **facts(each.character, encounter.settings),
                "tile": list(each.tile),
                "reacted": each.reacted,
                "metres_left": metres_left(encounter, each),
                "holding": names[each.holding],
                "in_hand": [weapon.name for weapon in each.character.held_weapons],
                "parts": {part.name: part.damage for part in each.parts},
            }
            for each in encounter.combatants
        },
    }


def only(found, expected):
    return {
        key: {fact: found[key][fact] for fact in value} if isinstance(value, dict) else found[key]
        for key, value in expected.items()
    }


@every_case("fight")
def test_case(case):
    encounter = encounter_of(case)
    assert any(key in step for step in case["steps"] for key in STEP_KEYS)
    for step in case["steps"]:
        command = command_of({k: v for k, v in step.items() if k not in STEP_KEYS}, encounter)
        if "cautions" in step:
            assert step["cautions"] in " ".join(map(str, cautions(attempt_of(encounter, command))))
        if outcome := play(perform(encounter, command), step):
            encounter = outcome.state
            check_encounter(encounter)
            assert step.get("log", "") in " ".join(str(event.text) for event in outcome.events)
        expected = step.get("expect", {})
        assert only(fight_facts(encounter), expected) == expected, step


@pytest.mark.parametrize("move", MOVES)
def test_every_move_has_a_case(move):
    assert any(step.get("move") == move for step in STEPS)


@pytest.mark.parametrize("command", [each.__name__ for each in typing.get_args(Command)])
def test_every_command_has_a_case(command):
    assert any(step.get("do", "Act") == command for step in STEPS)
