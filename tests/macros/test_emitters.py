"""Cards for this roll now, run through engines that share no code with ours."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from onedice import RD

from tests.macros.readers import (
    ENGLISH,
    names,
    read_chat,
    send_to_foundry,
    send_to_hktrpg,
    send_to_roll20,
    total_of,
)
from touban.dice.pool import Dice
from touban.dice.rolls import Roll
from touban.errors import InputError
from touban.macros.card import Card, Fact, Highlight, Initiative
from touban.macros.platforms import PLATFORMS, write
from touban.text import msg, verbatim

POOLS = [
    *(Dice(35, 2, bonus, layers) for bonus in (0, 5, -3) for layers in range(-3, 4)),
    *(Dice(count, 2, 5, layers) for count in (1, 200, 201, 999, 1000) for layers in (0, -1)),
    *(Dice(0, 2, bonus, layers) for bonus in (0, 40, -5) for layers in (0, 2)),
    Dice(1, 100),
    Dice(1, 200, -20),
]


def card_of(dice, name="Aria"):
    return Card(name, (Roll("hit.c1", msg("Hit"), dice),))


@pytest.mark.parametrize("dice", POOLS, ids=repr)
def test_roll20_throws_the_pool_and_its_total_comes_back(node, dice):
    card = card_of(dice)
    message = send_to_roll20(node, write(card, "roll20", ENGLISH))
    [thrown] = message.rolls
    assert thrown.total == total_of(dice, thrown.faces)
    assert read_chat(message.copied, card.rolls)["hit.c1"].total == thrown.total


@pytest.mark.parametrize("dice", POOLS, ids=repr)
def test_foundry_throws_the_pool_and_its_total_comes_back(node, dice):
    card = card_of(dice)
    text, [thrown] = send_to_foundry(node, write(card, "foundry", ENGLISH))
    assert thrown.total == total_of(dice, thrown.faces)
    assert read_chat(text, card.rolls)["hit.c1"].total == thrown.total


@pytest.mark.parametrize("dice", POOLS, ids=repr)
def test_onedice_throws_the_pool(monkeypatch, dice):
    faces, source = [], random.Random(1)

    def draw(_engine, lowest, highest):
        faces.append(source.randint(lowest, highest))
        return faces[-1]

    monkeypatch.setattr(RD, "random", draw)
    command, formula, _ = write(card_of(dice), "onedice", ENGLISH).split(" ", 2)
    engine = RD(formula, valueTable={})
    engine.roll()
    assert (command, engine.resError) == (".r", None)
    assert engine.resInt == total_of(dice, faces)


@pytest.mark.parametrize("dice", [each for each in POOLS if each.count], ids=repr)
def test_bcdice_throws_the_pool_and_the_kept_total_comes_back(node, dice):
    card = card_of(dice)
    command = write(card, "bcdice", ENGLISH)
    reply = node("bcdice", command=command)
    found = read_chat(f"{command}\n{reply['text']}", card.rolls)["hit.c1"]
    assert found.total == total_of(dice, reply["faces"])


@pytest.mark.parametrize("private", [False, True])
@pytest.mark.parametrize("dice", [each for each in POOLS if each.count], ids=repr)
def test_hktrpg_throws_the_pool_and_the_kept_total_comes_back(node, dice, private):
    card = card_of(dice)
    chat, faces, public = send_to_hktrpg(node, write(card, "hktrpg", ENGLISH, private))
    assert public != private
    assert read_chat(chat, card.rolls)["hit.c1"].total == total_of(dice, faces)


def test_a_roll_that_hktrpg_threw_only_in_part_gives_no_total_and_spoils_no_later_one():
    card = card_of(Dice(3, 2, 0, 1))
    first, second = write(card, "hktrpg", ENGLISH).splitlines()
    part = f"{first}\n(3D2) ＞ 6[2,2,2] ＞ 6\n"
    assert read_chat(part, card.rolls) == {}
    whole = f"{first}\n{second}\n(3D2) ＞ 4[1,1,2] ＞ 4\n(3D2) ＞ 3[1,1,1] ＞ 3"
    assert read_chat(part + whole, card.rolls)["hit.c1"].total == 4


def test_bcdice_counts_fixed_points_without_dice(node):
    reply = node("bcdice", command=write(card_of(Dice(0, 2, -5)), "bcdice", ENGLISH))
    assert reply["text"].endswith("＞ -5")
    assert reply["faces"] == []


@pytest.mark.parametrize(("layers", "words"), [(1, "highest"), (-2, "lowest")])
def test_bcdice_says_which_total_to_read(layers, words):
    assert f"read the {words} total" in write(card_of(Dice(9, 2, 0, layers)), "bcdice", ENGLISH)


@pytest.mark.parametrize(
    ("dice", "formula"),
    [
        (Dice(35, 2, 5), "35d2+5"),
        (Dice(35, 2, 5, 1), "[35d2+5,35d2+5]kh"),
        (Dice(35, 2, -5, -2), "[35d2-5,35d2-5,35d2-5]kl"),
        (Dice(0, 2, 5, 1), "0+5"),
        (Dice(0, 2, -5), "0-5"),
        (Dice(0), "0+0"),
    ],
)
def test_sealdice_uses_the_forms_in_its_manual(dice, formula):
    assert write(card_of(dice), "sealdice", ENGLISH).startswith(f".r {formula} “")


@pytest.mark.parametrize("name", ["林" * 500, "a" * 150, "Aria"])
def test_sealdices_reason_keeps_its_tag_within_200_characters(name):
    facts = tuple(Fact(msg("Hit"), "131–189") for _ in range(20))
    card = Card(name, card_of(Dice(35, 2, 5, 1)).rolls, facts=facts)
    reason = write(card, "sealdice", ENGLISH).split(" ", 2)[2]
    assert len(reason) <= 200
    assert reason.endswith(("林…” ‹hit.c1 35d2+5 ↑1›", "131–189…” ‹hit.c1 35d2+5 ↑1›"))
    assert read_chat(f"由于{reason}，<Ann>掷出了 [58,52]kh=58", card.rolls)["hit.c1"].total == 58


def test_a_private_card_uses_each_platforms_hidden_roll(node):
    card = card_of(Dice(3, 2, 0, 1))
    macros = {platform: write(card, platform, ENGLISH, private=True) for platform in PLATFORMS}
    assert send_to_roll20(node, macros["roll20"]).private
    assert macros["foundry"].startswith("/w gm ")
    assert macros["sealdice"].startswith(".rh ")
    assert macros["onedice"].startswith(".rh ")
    assert node("bcdice", command=macros["bcdice"])["secret"]
    assert not node("bcdice", command=write(card, "bcdice", ENGLISH))["secret"]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_too_many_dice_are_refused_with_the_limit(platform):
    with pytest.raises(InputError, match="10000"):
        write(card_of(Dice(10_001)), platform, ENGLISH)


def test_a_bot_counts_every_throw_against_its_limit():
    with pytest.raises(InputError, match="12000"):
        write(card_of(Dice(3000, advantage=3)), "bcdice", ENGLISH)


def test_initiative_reaches_the_tracker_and_speed_breaks_ties_only(node):
    def rolled(speed, faces):
        card = Card("A", (Roll("i", msg("Hit"), Dice(2)),), initiative=Initiative("i", speed))
        [thrown] = send_to_roll20(node, write(card, "roll20", ENGLISH), forced=faces).rolls
        assert thrown.formula.endswith("&{tracker}")
        return thrown.total

    assert rolled(0, [1, 1]) == 2
    assert rolled(9, [1, 1]) < rolled(10, [1, 1]) < rolled(2000, [1, 1]) < rolled(0, [1, 2])


def test_only_roll20_colours_a_die():
    card = Card("A", (Roll("a", msg("Hit"), Dice(1, 200)),), highlight=Highlight("a", 5, 190))
    assert "[[1d200cs>190cf<5]]" in write(card, "roll20", ENGLISH)
    assert "[[1d200]]" in write(card, "foundry", ENGLISH)


def test_several_rollers_are_named():
    rolls = (Roll("a", msg("Hit"), Dice(2), roller="Ann"), Roll("b", msg("Hit"), Dice(2), (), "Bo"))
    for platform in PLATFORMS:
        assert re.search("Ann · Hit.*Bo · Hit", write(Card("", rolls), platform, ENGLISH), re.S)


def test_a_name_stays_readable():
    for platform in PLATFORMS:
        assert "阿傑 ＂鐵拳＂ 林" in write(card_of(Dice(2), '阿傑 "鐵拳" 林'), platform, ENGLISH)


@settings(max_examples=60)
@given(name=names, dice=st.sampled_from([Dice(7, 2, 5, 1), Dice(4)]))
def test_any_words_give_the_same_rolls(node, name, dice):
    def card(words):
        text = verbatim(words)
        rolls = (Roll("hit", text, dice, roller=words), Roll("speed", text, Dice(3)))
        return Card(words, rolls, (text,), (Fact(text, words), Fact(text, words)))

    def results(card):
        roll20 = send_to_roll20(node, write(card, "roll20", ENGLISH))
        foundry, foundry_rolls = send_to_foundry(node, write(card, "foundry", ENGLISH))
        commands = write(card, "bcdice", ENGLISH).splitlines()
        bcdice = "\n".join(f"{each} {node('bcdice', command=each)['text']}" for each in commands)
        dotted = [
            re.fullmatch(r"\.r (\S+) “[^\[\]{}@#]*” ‹[^‹]+›", line)[1]
            for platform in ("sealdice", "onedice")
            for line in write(card, platform, ENGLISH).splitlines()
        ]
        read_back = [
            {key: found.total for key, found in read_chat(chat, card.rolls).items()}
            for chat in (roll20.copied, foundry, bcdice)
        ]
        return roll20.rolls, foundry_rolls, dotted, read_back

    assert results(card(name)) == results(card("Aria"))
