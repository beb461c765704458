"""What version 1 left armed follows today's rules."""

import json
from pathlib import Path

import pytest

from touban.errors import ToubanError
from touban.kq.skills import SKILLS, agility, intellect, luck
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


def test_what_version_1_kept_for_skills_becomes_their_memos():
    file = json.loads((FIXTURES / "kq_game.v1.json").read_text(encoding="utf-8"))
    game = file["documents"][0]["value"]
    star = {"mate": 4, "owed": ["hp", "luck"], "unused": ["luck"]}
    game["players"][2].update(star=star, heir=4, heir_percent=30, watching=4, sensed=[7, 9])
    game["players"][3].update(sniped=True, forced_ones=2, owes_trap=True)
    fighters = [
        {"player": 3, "side": 0, "row": 1, "healed": True},
        {"player": 4, "side": 1, "row": 2},
    ]
    game["fights"] = [{"id": 19, "area": 8, "fighters": fighters, "turn": [3], "begun": True}]
    [saved] = read_file(json.dumps(file))
    chen, dong = saved.value.players[2:4]
    assert [(each.about, each.word) for each in luck.OWED.on(chen)] == [(4, "hp"), (4, "luck")]
    assert [(each.about, each.word) for each in luck.UNUSED.on(chen)] == [(4, "luck")]
    assert [(each.about, each.amount) for each in luck.HEIR.on(chen)] == [(4, 30)]
    assert (intellect.WATCHING.about(chen), intellect.SENSED_AREA.about(chen)) == ([4], [7, 9])
    assert {each.amount for each in intellect.SENSED_AREA.on(chen)} == {game["last_id"]}
    assert (bool(intellect.HEALED.on(chen)), len(chen.memos)) == (True, 8)
    assert [each.amount for each in luck.FORCED_ONES.on(dong)] == [2]
    assert {each.key for each in dong.memos} == {
        agility.SNIPED.key,
        luck.FORCED_ONES.key,
        luck.OWES_TRAP.key,
    }


@pytest.mark.parametrize(
    "damage", [{"star": 4}, {"star": {"owed": 1}}, {"sensed": 7}, {"heir": "x"}]
)
def test_a_damaged_field_of_a_skill_is_refused(damage):
    file = json.loads((FIXTURES / "kq_game.v1.json").read_text(encoding="utf-8"))
    file["documents"][0]["value"]["players"][0].update(damage)
    with pytest.raises(ToubanError):
        read_file(json.dumps(file))
