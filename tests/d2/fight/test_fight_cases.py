import typing

import pytest

from tests.d2.casebook import every_case, facts, play, read_cases
from tests.d2.fight.staging import check_named, command_of, encounter_of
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
        before = encounter
        if outcome := play(perform(encounter, command), step):
            encounter = outcome.state
            check_encounter(encounter)
            check_named(before, outcome)
            assert step.get("log", "") in " ".join(str(event.text) for event in outcome.events)
        expected = step.get("expect", {})
        assert only(fight_facts(encounter), expected) == expected, step


@pytest.mark.parametrize("move", ["attack", "charge"])
def test_an_ordinary_attack_brings_no_warning(move):
    braced = {"weapons": [{"reach_cm": 200, "traits": ["spear"]}], "conditions": {"braced": 1}}
    encounter = encounter_of({"cast": {"A": {"tile": [1, 1]}, "B": {"tile": [2, 1], **braced}}})
    act = command_of({"move": move, "targets": ["B"]}, encounter)
    assert list(cautions(attempt_of(encounter, act))) == []


@pytest.mark.parametrize("move", MOVES)
def test_every_move_has_a_case(move):
    assert any(step.get("move") == move for step in STEPS)


@pytest.mark.parametrize("command", [each.__name__ for each in typing.get_args(Command)])
def test_every_command_has_a_case(command):
    assert any(step.get("do", "Act") == command for step in STEPS)


# Words of each log line that links to a ruling, and that ruling's number in docs/d2-rules.md.
CITATIONS = {
    "quarter faster": 1,
    "for movement, and covers": 3,
    "chips through": 5,
    "attack while held": 6,
    "may make an opportunity attack": 9,
    "never deals less than chip": 10,
    "this narrow win": 10,
    "rounded down": 24,
    "a tie misses": 26,
    "tied contest": 26,
    "needs a win by": 27,
    "quarter slower": 27,
    "within 6 m of the fighting": 35,
    "size class": 36,
    "dash left an opening": 41,
    "Keeping balance": 42,
    "stopped short": 44,
    "counter succeeds": 44,
    "in all.": 46,
    "takes 99 or more": 50,
    "cannot evade": 51,
    "costs no HP": 53,
    "is down to": 53,
    "broken until repaired": 53,
    "readied action": 56,
    "is braced and may strike": 61,
}


def test_each_log_line_cites_the_ruling_that_it_rests_on():
    met = set()
    for case in read_cases("fight"):
        encounter = encounter_of(case)
        for step in (each for each in case["steps"] if "refused" not in each):
            command = command_of({k: v for k, v in step.items() if k not in STEP_KEYS}, encounter)
            outcome = play(perform(encounter, command), step)
            encounter = outcome.state
            for event in outcome.events:
                words = next((each for each in CITATIONS if each in str(event.text)), None)
                assert event.ruling == CITATIONS.get(words, 0), str(event.text)
                met.add(words)
    assert met >= CITATIONS.keys()
