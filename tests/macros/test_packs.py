import json

import pytest
from hypothesis import given, settings
from msgspec.structs import replace

from tests.macros.readers import ENGLISH, names, send_to_roll20, total_of
from touban.d2.samples.characters import swordswoman
from touban.d2.settings import Settings
from touban.d2.stats import Check, Points
from touban.macros.d2.cards import attack_card, check_card
from touban.macros.d2.grapple import roll20_mod
from touban.macros.d2.pack import character_group
from touban.macros.packs import Packer, foundry_installer
from touban.progress import finish

LIN = swordswoman(ENGLISH)


def pack(character, platform, reusable=True):
    return Packer(platform, ENGLISH, False, reusable).pack(character_group(character, Settings()))


@pytest.mark.parametrize("reusable", [False, True])
def test_every_macro_of_a_pack_throws_its_pools(node, reusable):
    entries = character_group(LIN, Settings()).entries
    for entry, macro in zip(entries, pack(LIN, "roll20", reusable), strict=True):
        thrown = [each for each in send_to_roll20(node, macro.text).rolls if each.faces]
        for roll, each in zip(entry.now.rolls, thrown, strict=True):
            assert int(each.total) == total_of(roll.dice, each.faces)


def test_a_card_states_the_cost_of_its_own_dice_only():
    spend = Points(physical=4, magic=2, precision=1)
    fireball = attack_card(LIN, Settings(), spend, LIN.techniques[0])
    assert [roll.dice.count for roll in fireball.rolls] == [24 + 1, 15 + 3 + 2, 20]
    assert str(*fireball.remarks) == "Spends: 5 Magic, 1 Precision"
    assert check_card(LIN, Check.SPEED, Settings(), spend).remarks == []


@settings(max_examples=15)
@given(names)
def test_both_installers_save_the_pack_unchanged_under_any_name(node, name):
    character = replace(LIN, name=name)
    macros = [(each.name, each.text) for each in pack(character, "roll20")]
    assert all(name.replace("-", "").isalnum() for name, _ in macros)
    install = [{"content": "!touban install", "playerid": "gm"}]
    saved = node("mod", script=roll20_mod(Settings(), ENGLISH, pack=macros), messages=install)
    assert [(each["name"], each["action"]) for each in saved["macros"][1:]] == macros

    macros = pack(character, "foundry")
    script = json.loads(finish(foundry_installer(name, macros, ENGLISH)))["command"]
    saved = node("foundry", script=script)["macros"]
    assert [each["command"] for each in saved] == [each.text for each in macros]
    assert (saved[0]["type"], saved[-1]["type"]) == ("script", "chat")


def test_installing_again_updates_only_the_users_own_macros(node):
    macros = pack(LIN, "foundry")[:1]
    script = json.loads(finish(foundry_installer("Lin", macros, ENGLISH)))["command"]
    [made] = node("foundry", script=script)["macros"]
    old = made | {"command": "old"}
    others = old | {"isAuthor": False}
    assert node("foundry", script=script, macros=[others, old])["macros"] == [others, made]
