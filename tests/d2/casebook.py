"""Reads the fixed-dice cases of tests/cases/d2, whose README describes the format."""

import tomllib
from pathlib import Path

import msgspec
import pytest

from tests.dice.fixed import FixedDice
from touban.d2.character import Character
from touban.d2.mechanics.movement import Pace, movement
from touban.d2.mechanics.reserves import breather_percent
from touban.d2.pools import pool, technique_pool
from touban.d2.settings import Settings
from touban.d2.stats import SPENDABLE, Check, Points
from touban.d2.statuses.states import Condition, OwnCondition
from touban.dice.rolls import run
from touban.errors import RuleError

CASES = Path(__file__).parents[1] / "cases" / "d2"


def read_cases(folder):
    return [
        case
        for path in sorted((CASES / folder).glob("*.toml"))
        for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]
    ]


def every_case(folder):
    return pytest.mark.parametrize("case", read_cases(folder), ids=lambda case: case["name"])


def settings_of(case):
    return msgspec.convert(case.get("settings", {}), Settings)


def character_of(written):
    """A character as a save holds it, with `conditions` and `hp` as shorthands."""
    fields = {key: value for key, value in written.items() if key not in ("conditions", "hp")}
    character = msgspec.convert(fields, Character)
    for condition, layers in written.get("conditions", {}).items():
        character = character.with_layers(Condition(condition), layers)
    lost = character.max_hp - written.get("hp", character.hp)
    return msgspec.structs.replace(character, hp_lost=lost)


def play(procedure, step):
    """The outcome of a step with its fixed dice, or None where it expects a refusal."""
    dice = FixedDice(step.get("dice", ()))
    if "refused" in step:
        with pytest.raises(RuleError, match=step["refused"]):
            run(procedure, dice)
        return None
    outcome = run(procedure, dice)
    assert not dice.unused, "dice were left over"
    return outcome


def written(dice):
    keep = "best" if dice.advantage > 0 else "worst"
    return f"{dice} {keep} of {dice.throws}" if dice.advantage else str(dice)


def facts(character, settings, spend=None):
    """Everything about a character that a case can expect."""
    points = msgspec.convert(spend or {}, Points)
    return {
        **{check.value: written(pool(character, check, settings, points).dice) for check in Check},
        **{stat.value: character.reserve(stat) for stat in SPENDABLE},
        **msgspec.to_builtins(msgspec.structs.asdict(character.fate)),
        "techniques": [
            written(technique_pool(character, each, settings).dice) for each in character.techniques
        ],
        "hp": character.hp,
        "max_hp": character.max_hp,
        "major_wound": character.major_wound,
        "max_load": character.max_load,
        "encumbered": character.encumbered,
        "free_hands": character.free_hands,
        "stance": character.stance.value,
        "conditions": {
            getattr(
                each.condition, "name" if isinstance(each.condition, OwnCondition) else "value"
            ): each.layers
            for each in character.statuses
        },
        "breather_percent": breather_percent(character, settings),
        "move": movement(character, settings).metres,
        "full_move": movement(character, settings, full=True).metres,
        "approach": movement(character, settings, Pace.APPROACH).metres,
    }


def check_facts(character, settings, expected, spend=None):
    found = facts(character, settings, spend)
    assert {key: found[key] for key in expected} == expected
