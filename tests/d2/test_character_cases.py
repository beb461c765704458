import msgspec
import pytest

from tests.d2.casebook import character_of, check_facts, every_case, play, read_cases, settings_of
from touban.d2.fight.alone import SheetCommand, perform_alone
from touban.d2.statuses.states import Condition, Stance

STEP_KEYS = ("dice", "refused", "spending", "expect")


@every_case("character")
def test_case(case):
    settings, character = settings_of(case), character_of(case["character"])
    assert any("expect" in step or "refused" in step for step in case["steps"])
    for step in case["steps"]:
        if fields := {key: value for key, value in step.items() if key not in STEP_KEYS}:
            command = msgspec.convert(fields, SheetCommand)
            if outcome := play(perform_alone(character, command, settings), step):
                character = outcome.state
        check_facts(character, settings, step.get("expect", {}), step.get("spending"))


@pytest.mark.parametrize("condition", Condition)
def test_every_condition_has_a_case(condition):
    starts = [case["character"].get("conditions", {}) for case in read_cases("character")]
    assert any(condition in conditions for conditions in starts)


@pytest.mark.parametrize("stance", Stance)
def test_every_stance_has_a_case(stance):
    steps = [step for case in read_cases("character") for step in case["steps"]]
    assert any(step.get("move") == f"stance.{stance}" for step in steps)
