"""What GM only keeps from the other players, on each platform."""

import re

import pytest
from msgspec.structs import replace

from tests.macros.readers import ENGLISH, read_chat
from tests.macros.test_grapple import board, run_script, tell_mod
from touban.d2.samples.characters import swordswoman
from touban.d2.settings import Settings
from touban.dice.pool import Dice
from touban.dice.rolls import Roll
from touban.errors import InputError
from touban.macros.card import Card, Fact
from touban.macros.d2 import grapple
from touban.macros.d2.cards import attack_card
from touban.macros.platforms import PLATFORMS, write
from touban.text import msg, verbatim

BOTS = ["sealdice", "onedice", "bcdice", "hktrpg"]


def d200(key, roller):
    return Roll(key, verbatim(key), Dice(1, 200), roller=roller)


def hidden(card, bot="sealdice"):
    return write(card, bot, ENGLISH, private=True)


def reply(line, total):
    """What SealDice sends the roller."""
    _, formula, reason = line.split(" ", 2)
    return f"由于{reason}，<Ann>掷出了 {formula}={total}"


def totals(chat, rolls):
    return {key: found.total for key, found in read_chat(chat, rolls).items()}


@pytest.mark.parametrize("bot", BOTS)
def test_a_hidden_command_holds_its_dice_and_none_of_the_cards_words(bot):
    card = Card("Ann", (d200("rob", "Ann"),), (verbatim("Ambush"),), (Fact(msg("Hit"), "+70"),))
    assert re.fullmatch(
        r"(\.rh 1d|S1D|ddr \.bc 1D)200 “GM only” ‹x[0-9a-f]{8} 1d200›", hidden(card, bot)
    )


def test_a_players_own_sheet_does_not_teach_them_anothers_codes():
    assert hidden(Card("", (d200("rob", "Ann"),))) != hidden(Card("", (d200("rob", "Bo"),)))


@pytest.mark.parametrize("key", ["attack", "attack.p2"])
def test_a_hidden_roll_from_a_sheet_or_the_table_answers_only_its_own_roll(key):
    asked = [d200("attack.p1", "Ann"), d200("rob.p2", "Bo"), d200("attack.p2", "Bo")]
    chat = reply(hidden(Card("Bo", (d200(key, "Bo"),))), 150)
    assert totals(chat, asked) == {"attack.p2": 150}
    assert totals(chat, asked[:2]) == {}


def test_a_hidden_d2_attack_reads_back(node):
    card = attack_card(swordswoman(ENGLISH), Settings())
    asked = [replace(roll, key=f"{roll.key}.c1") for roll in card.rolls]
    lowest = {roll.key: roll.dice.lowest for roll in asked}
    assert (
        totals("\n".join(map(reply, hidden(card).splitlines(), lowest.values())), asked) == lowest
    )
    chat = "\n".join(
        f"{line}\n{node('bcdice', command=line, forced=[1] * 99)['text']}"
        for line in hidden(card, "bcdice").splitlines()
    )
    assert totals(chat, asked) == lowest


@pytest.mark.parametrize("bot", BOTS)
def test_a_bot_is_given_no_words_to_whisper(bot):
    with pytest.raises(InputError, match="cannot whisper"):
        hidden(Card("The ogre has 3 HP", ()), bot)


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_secret_card_is_never_public(platform):
    card = Card("Ogre", (d200("hit", "Ogre"),))
    secret = replace(card, secret=True)
    assert write(secret, platform, ENGLISH, private=True) == hidden(card, platform)
    if PLATFORMS[platform].line_by_line:
        with pytest.raises(InputError, match="would read these dice"):
            write(secret, platform, ENGLISH)
    else:
        assert write(secret, platform, ENGLISH) == hidden(card, platform)


@pytest.mark.parametrize("version", [12, 13, 14])
@pytest.mark.parametrize(
    ("mode", "private", "whisper", "has_rolls"),
    [
        ("public", False, [], True),
        ("gm", False, ["gm"], True),
        ("blind", False, ["gm"], True),
        ("self", False, ["me"], True),
        ("public", True, ["gm"], False),
        ("blind", True, ["gm"], True),
        ("self", True, ["me"], False),
    ],
)
def test_a_foundry_script_follows_the_roll_mode(node, version, mode, private, whisper, has_rolls):
    script = grapple.foundry_script(Settings(), ENGLISH, private)
    [message] = run_script(node, (1, 1), (1, 1), script, version=version, mode=mode)["messages"]
    assert (message["whisper"], message["blind"]) == (whisper, mode == "blind")
    assert bool(message["rolls"]) == has_rolls


@pytest.mark.parametrize(
    ("player", "name", "targets"),
    [("player", "Ann Lee", ["gm", '"Ann Lee"']), ("gm", "Bo", ["gm"]), ("player", 'A"b', ["gm"])],
)
@pytest.mark.parametrize("rest", ["-t0 -t1", "-t0 -t1;2;2;2;2", "-t0 -t0"])
def test_the_mod_whispers_to_the_gm_and_to_whoever_asked(node, player, name, targets, rest):
    objects = [*board([(1, 1), (1, 1)]), {"_type": "player", "_id": player, "_displayname": name}]

    def chat(private):
        script = grapple.roll20_mod(Settings(), ENGLISH, private)
        command = f"!touban grapple {rest}"
        return tell_mod(node, objects, command, script=script, player=player)["chat"]

    assert chat(False)
    assert chat(True) == [f"/w {target} {text}" for text in chat(False) for target in targets]
