"""What version 1 left armed follows today's rules."""

import json
from pathlib import Path

import pytest

from touban.kq.skills import SKILLS
from touban.saves.files import read_file

FIXTURES = Path(__file__).parent / "fixtures"


@pytest.mark.parametrize("kind", ["kq_character", "kq_game"])
def test_an_armed_beyond_fate_is_refunded_and_unyielding_waits_for_damage(kind):
    file = json.loads((FIXTURES / f"{kind}.v1.json").read_text(encoding="utf-8"))
    value = file["documents"][0]["value"]
    effects = [{"stat": "defence_percent", "amount": 40}]
    value.get("players", [value])[0]["character"].update(
        armed=[
            {"key": "beyond_fate"},
            {"key": "unyielding", "effects": effects, "spent_by": ["defence"]},
        ],
        uses=[{"key": "beyond_fate", "this_round": 1, "this_game": 20}],
    )
    [saved] = read_file(json.dumps(file))
    character = getattr(saved.value, "players", [saved.value])[0].character
    assert character.armed == SKILLS["unyielding"].power.buffs
    used = character.used("beyond_fate")
    assert (used.this_round, used.this_game) == (0, 19)
