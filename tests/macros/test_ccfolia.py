import json

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from tests.macros.readers import ENGLISH, names, total_of
from touban.d2.character import Character, Role
from touban.d2.settings import Settings
from touban.d2.size import Size
from touban.d2.stats import Points, Stats
from touban.kq.character import Character as KqCharacter
from touban.kq.effects import Buff, Effect, Stat
from touban.kq.sheet import Sheet
from touban.macros.ccfolia import write_piece
from touban.macros.chat_totals import chat_totals
from touban.macros.d2.pack import character_piece
from touban.macros.tags import TAG, tagged_dice
from touban.text import translator
from touban.ui.kq.sheet import piece as kq_piece

OGRE = Character(
    "Ogre", stats=Stats(12, 30, 4, 9), size=Size(4, 3), hp_lost=23, spent=Points(physical=5)
)
KQ = KqCharacter("Ann", hp=750)


def written(piece, private=False, language="en"):
    pasted = json.loads(write_piece(piece, translator(language), private))
    assert pasted["kind"] == "character"
    return pasted["data"]


def test_a_d2_piece_has_the_sheets_status_and_size_and_no_notes():
    piece = written(character_piece(replace(OGRE, notes="Fears fire"), Settings()))
    status = [(each["label"], each["value"], each["max"]) for each in piece["status"]]
    assert status == [("HP", 97, 120), ("Physical", 25, 30), ("Magic", 4, 4), ("Precision", 9, 9)]
    assert {"label": "Vitality", "value": "12"} in piece["params"]
    assert (piece["name"], piece["width"], piece["height"]) == ("Ogre", 2, 2)
    assert "Fears" not in str(piece)


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
@pytest.mark.parametrize(
    ("piece", "private", "secret"),
    [
        (character_piece(OGRE, Settings()), False, False),
        (character_piece(replace(OGRE, role=Role.NPC, advantage=1), Settings()), False, True),
        (kq_piece.character_piece(Sheet(KQ)), True, True),
    ],
)
def test_bcdice_runs_every_line_of_a_palette(node, piece, private, secret, language):
    data = written(piece, private, language)
    lines = data["commands"].splitlines()
    assert data["secret"] == secret
    assert len(lines) == len(set(lines)) >= 9
    for line in lines:
        reply, dice = node("bcdice", command=line), tagged_dice(TAG.search(line))
        assert reply["secret"] == secret
        if dice.count:
            [seen] = chat_totals(f"{line}\n{reply['text']}")
            assert seen.total == total_of(dice, reply["faces"])


def test_a_kq_piece_is_the_same_under_a_secret_curse():
    effects = (Effect(Stat.HIT, -30), Effect(Stat.MAX_SP, -2))
    cursed = replace(KQ, armed=(Buff("curse", effects, secret=True),))
    piece = written(kq_piece.character_piece(Sheet(cursed)))
    assert piece == written(kq_piece.character_piece(Sheet(KQ)))
    assert piece["status"][0]["value"] == 7.5


@settings(max_examples=20)
@given(names)
def test_a_name_adds_no_line_and_no_variable_to_a_palette(name):
    def palette(character):
        piece = write_piece(character_piece(character, Settings()), ENGLISH, False)
        return json.loads(piece)["data"]["commands"]

    named = palette(replace(OGRE, name=name))
    assert not set(named) & set("{}@\\")
    assert TAG.findall(named) == TAG.findall(palette(OGRE))
