"""Writes the JSON Schema, and a fixture of each kind's current version.

Run `python -m tests.saves.formats` after changing a saved type. Fixtures of earlier versions stay
as they are: they are what users' old files look like.
"""

import json
from pathlib import Path

import msgspec

from touban.d2.fight.commands import Act
from touban.d2.fight.perform import perform
from touban.d2.party import Member, Party
from touban.d2.samples.characters import swordswoman
from touban.d2.samples.fight import example_fight
from touban.d2.settings import Settings
from touban.dice.rolls import run
from touban.kq.examples import example_sheet
from touban.kq.game import perform as kq
from touban.kq.game.commands.gm import EndRound
from touban.kq.game.example import example_game
from touban.saves.files import FORMAT, Id, write_file
from touban.saves.kind import KIND_NAMES, find_kind
from touban.text import translator

SCHEMA = Path(__file__).parents[2] / "docs" / "saves.schema.json"
FIXTURES = Path(__file__).parent / "fixtures"
KINDS = [find_kind(id) for id in KIND_NAMES]


def examples():
    """A value and a log for each kind."""
    word = translator("en")
    fight = example_fight(word)
    attacker = fight.get(fight.active)
    foe = next(each for each in fight.combatants if each.side != attacker.side)
    attack = perform(fight, Act(attacker.id, targets=(foe.id,), overrule=True))
    attacked = run(attack, lambda roll: roll.dice.lowest if roll.resists else roll.dice.highest)
    game = example_game(word)
    night = run(kq.perform(game, EndRound(game.round)), lambda roll: roll.dice.highest)
    return {
        "d2_character": (swordswoman(word), ()),
        "d2_encounter": (attacked.state, attacked.events),
        "d2_party": (Party((Member(swordswoman(word)),)), ()),
        "d2_settings": (Settings(speed_bonus_percent=150, tile_cm=150), ()),
        "kq_character": (example_sheet(word), ()),
        "kq_game": (night.state, night.events),
    }


def _object(required, **properties):
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": False,
    }


def schema():
    types = [each for kind in KINDS for each in (kind.value_type, kind.log_type)]
    (id, *shapes), definitions = msgspec.json.schema_components([Id, *types])
    documents = [
        _object(
            ["kind", "version", "value"],
            kind={"const": kind.id},
            version={"const": kind.version},
            id=id,
            value=value,
            log=log,
            binned={"type": "boolean"},
            packed_log={"type": "array", "items": {"type": "string"}},
        )
        for kind, value, log in zip(KINDS, shapes[::2], shapes[1::2], strict=True)
    ]
    file = _object(
        ["touban", "documents"],
        touban={"type": "integer", "minimum": 1, "maximum": FORMAT},
        preferences={"type": "object", "additionalProperties": {"type": "string"}},
        documents={"type": "array", "items": {"oneOf": documents}},
    )
    header = {"$schema": "https://json-schema.org/draft/2020-12/schema", "title": "Touban save"}
    whole = msgspec.json.encode(header | file | {"$defs": definitions})
    return json.loads(whole, object_hook=_without_wording)


def _without_wording(node):
    """Docstrings are left out, so that rewording one changes no format."""
    return {k: v for k, v in node.items() if not (k == "description" and isinstance(v, str))}


def main():
    text = json.dumps(schema(), indent=1, ensure_ascii=False, sort_keys=True)
    SCHEMA.write_text(text + "\n", encoding="utf-8")
    for id, (value, log) in examples().items():
        kind = find_kind(id)
        fixture = FIXTURES / f"{id}.v{kind.version}.json"
        fixture.write_text(write_file(kind, value, log), encoding="utf-8")


if __name__ == "__main__":
    main()
