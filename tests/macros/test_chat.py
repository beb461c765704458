"""Chat as it is copied. The bots' lines follow their default reply templates."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.macros.readers import read_chat
from touban.dice.pool import Dice
from touban.dice.rolls import Roll
from touban.errors import InputError
from touban.macros.chat import MAX_CHAT_LENGTH
from touban.text import msg


def roll(key, count, **more):
    return Roll(key, msg("Hit"), Dice(count, **more))


HIT = roll("hit.c1", 24, bonus=5)
TAG = "‹hit.c1 24d2+5›"
COMMAND = f"24d2+5 “Lin · Hit” {TAG}"


def totals(text, *rolls):
    return {key: found.total for key, found in read_chat(text, rolls or [HIT]).items()}


@pytest.mark.parametrize(
    "chat",
    [
        f"8:03PM Ann (GM):\nLin\nHit {TAG}\t41\nBob:\n33 more minutes",
        f"Hit {TAG}\r\n\r\n41\r\nNote\t30",
        f"Hit {TAG}41Speed",
        f"[1/1/2027, 8:03:11 PM] Ann\nLinHit {TAG} 41Damage ‹damage 30d2› 45\n---------",
        f"(To GM):\nHit {TAG}\xa0 41",
        f"Ann\n2m ago\nLin\nHit {TAG}  41\nSpends: 3",
        f"Hit {TAG} 41.012",
        "Hit ‹hit.c1\n24 d2+5 ↑ 0›\n41",
        f"Ann 20:03:11\n.r {COMMAND}\n30\n海豹 20:03:12\n"
        f"由于“Lin · Hit” {TAG}，<Ann=33>掷出了 24d2+5=36[24d2]+5=41\nBob 20:04\nx=35",
        f"[Ann]由于[“Lin · Hit” {TAG}]掷骰: 24D2+5={{1+2}}(36)+5=41",
        f"Ann - 今日 20:03\n{COMMAND.replace('d', 'D', 1)} (24D2+5) ＞ 36[1,2]+5 ＞ 41",
        f"{COMMAND.replace('d', 'D', 1)}\n30\nBCDice\n@Ann DiceBot: (24D2+5) ＞ 36[1,2]+5 ＞ 41",
        f"Hit {TAG}\t35\nHit {TAG}\t41\nI typed {TAG} wrongly",
    ],
)
def test_the_total_is_found(chat):
    assert totals(chat) == {"hit.c1": 41}


@pytest.mark.parametrize(
    "chat",
    [
        "",
        "I rolled 41",
        f"Hit {TAG} [[24d2+5]]",
        f".r {COMMAND}\n41",
        f".rh {COMMAND}\n黑暗的角落里，传来命运转动的声音",
        f"Hit {TAG}\n30:15 Ann",
        f"Hit {TAG}\t54",
        f"Hit {TAG} 41d2",
        f"由于“Lin · Hit” {TAG}，<Ann>掷出了 24d2+5=36[24d2]\n+5=41",
        f"[Ann]由于[“Lin · Hit” {TAG}]掷骰: 24D2+5=36+5",
        "Hit ‹hit.c2 24d2+5›\t41",
        f"{COMMAND.replace('d', 'D', 1)}\nBob: 40D2 (40D2) ＞ 50[1,2] ＞ 50",
    ],
)
def test_nothing_else_is_taken_for_a_total(chat):
    assert totals(chat) == {}


def test_half_of_a_repeated_roll_is_not_enough():
    chat = "x2 3D2 “A” ‹hit 3d2 ↑1›\n#1\n(3D2) ＞ 5[1,2,2] ＞ 5"
    assert totals(chat, roll("hit", 3, advantage=1)) == {}


def test_a_players_own_macro_answers_the_roll_with_its_dice():
    ann, bob = roll("evasion.c2", 20), roll("evasion.c3", 12)
    assert totals("‹evasion 12d2› 20 ‹evasion 20d2› 31", ann, bob) == {ann.key: 31, bob.key: 20}
    assert totals("‹evasion 12d2› 20", ann, bob) == {bob.key: 20}


def test_whole_cards_from_two_sheets_are_told_apart_though_the_speeds_match():
    asked = [
        Roll(key, msg("Hit"), Dice(20), roller=roller)
        for key, roller in [("damage", "A"), ("defence.c2", "B"), ("speed", "A"), ("speed.c2", "B")]
    ]
    chat = "‹magic_defence 20d2› 21 ‹speed 20d2› 22 ‹magic_damage 20d2› 23 ‹speed 20d2› 24"
    assert totals(chat, *asked) == {"defence.c2": 21, "speed.c2": 22, "damage": 23, "speed": 24}


def test_equal_pools_are_told_apart_by_the_title_of_the_card():
    asked = [Roll(f"initiative.c{n}", msg("Hit"), Dice(9), roller=f"Imp {n}") for n in (1, 10)]
    chat = "Bob: Imp 1 is quick\nImp 10\n‹initiative 9d2› 12\n"
    chat += "由于“Imp 1 · 先攻” ‹initiative 9d2›，9d2=15"
    assert totals(chat, *asked) == {"initiative.c10": 12, "initiative.c1": 15}


def test_a_dot_within_a_name_does_not_end_the_title():
    asked = [
        Roll(f"speed.c{n}", msg("Hit"), Dice(9), roller=name)
        for n, name in enumerate(["約翰", "約翰·史密斯"])
    ]
    assert totals("約翰·史密斯\n‹speed 9d2› 12", *asked) == {"speed.c1": 12}


def test_a_scripts_rolls_go_to_their_sides():
    ours, theirs = roll("contest", 9), Roll("contest.c2", msg("Hit"), Dice(9), resists=True)
    chat = "‹contest.attacker 9d2› 10 ‹contest.target 9d2› 15"
    assert totals(chat, ours, theirs) == {"contest": 10, "contest.c2": 15}


def test_a_total_that_could_be_either_roll_is_left_to_the_gm():
    ann, bob = roll("speed.c1", 20), roll("speed.c2", 20)
    assert totals("‹speed 20d2› 31", ann, bob) == {}
    assert totals("‹speed 20d2› 31 ‹speed.c1 20d2› 25", ann, bob) == {ann.key: 25, bob.key: 31}


@pytest.mark.parametrize("dice", ["22d2+5", "24d2", "24d2+5 ↓1"])
def test_another_pool_is_flagged_as_stale(dice):
    found = read_chat(f"‹hit {dice}› 40", [HIT])["hit.c1"]
    assert (found.total, found.stale) == (40, True)
    assert dice.split()[0] in str(*found.warnings)


@pytest.mark.parametrize(
    ("again", "used"),
    [
        (f"8:03PM Ann: {TAG} 41", True),
        (f"more chat\n{TAG}\n41", True),
        (f"8:09PM Ann: {TAG} 41", False),
        (f"8:03PM Ann: {TAG} 42", False),
    ],
)
def test_a_roll_used_before_is_flagged(again, used):
    first = read_chat(f"8:03PM Ann: {TAG} 41", [HIT])["hit.c1"]
    assert first.warnings == []
    found = read_chat(again, [HIT], {first.mark})["hit.c1"]
    assert (found.used, bool(found.warnings)) == (used, used)


def test_the_size_limit():
    assert totals(f"{TAG} 41".rjust(MAX_CHAT_LENGTH)) == {"hit.c1": 41}
    with pytest.raises(InputError, match="too much chat"):
        read_chat(" " * (MAX_CHAT_LENGTH + 1), [HIT])


pieces = [TAG, "‹hit ", "›", "d2", "↑", "41", "9" * 30, "=", "\n", "“", "”", ".r ", "24D2+5 ", "٤"]
noise = st.lists(st.sampled_from([*pieces, "(24D2+5) ＞ ", "1:00"]) | st.text(max_size=3))


@given(noise.map("".join))
def test_any_text_gives_only_totals_that_its_dice_can_show(text):
    for found in read_chat(text, [HIT]).values():
        assert found.dice.lowest <= found.total <= found.dice.highest


@given(noise.map("".join), st.text())
def test_chatter_does_not_hide_the_newest_roll(before, after):
    assert totals(f"{before}\nHit {TAG}\t41\n{after}") == {"hit.c1": 41}


def test_bcdice_replies_may_follow_several_commands():
    evasion = roll("evasion.c2", 20)
    chat = (
        f"24D2+5 “Lin · Hit” {TAG}\n20D2 “Orc · Evasion” ‹evasion.c2 20d2›\n"
        "(24D2+5) ＞ 36[1,2]+5 ＞ 41\n(20D2) ＞ 29[1,2] ＞ 29"
    )
    assert totals(chat, HIT, evasion) == {"hit.c1": 41, "evasion.c2": 29}


def test_a_bcdice_reply_that_fits_two_waiting_commands_answers_neither():
    rolls = roll("hit.c1", 20), roll("evasion.c2", 20)
    hit, evasion = "20D2 “Lin · Hit” ‹hit.c1 20d2›", "20D2 “Orc · Evasion” ‹evasion.c2 20d2›"
    first, second = "(20D2) ＞ 33[1,2] ＞ 33", "(20D2) ＞ 29[1,2] ＞ 29"
    assert totals(f"{hit}\n{evasion}\n{first}\n{second}", *rolls) == {}
    in_turn = f"{hit}\n{hit}\n{first}\n{evasion}\n{second}"
    assert totals(in_turn, *rolls) == {"hit.c1": 33, "evasion.c2": 29}


def test_only_the_latest_rolls_of_a_long_chat_are_read():
    first, other = f"Hit {TAG} 41\n", "Speed ‹speed 20d2› 30\n"
    assert totals(first + other * 1999) == {"hit.c1": 41}
    assert totals(first + other * 2000) == {}
    assert totals(other * 20_000 + first) == {"hit.c1": 41}
