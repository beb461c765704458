"""A card in pasted chat is used or fresh as a whole."""

import pytest

from tests.macros.readers import read_chat
from touban.dice.pool import Dice
from touban.dice.rolls import Roll
from touban.text import msg

KEYS = {"Lin": ("hit", "physical_damage", "speed"), "Orc": ("evasion", "physical_defence", "speed")}
IDS = {"Lin": "c1", "Orc": "c2"}
ASKED = [
    Roll(f"{key}.{IDS[who]}", msg("Hit"), Dice(20), roller=who) for who in KEYS for key in KEYS[who]
]
LAYOUTS = {
    "roll20": ("Ann:\n{who}\n", "Label\t{tag} {total}\n"),
    "roll20 in Chinese": ("{who}\n", "1\n標籤: {tag}\n{total}\n"),
    "run together": ("\n{who}\t", "Label {tag} {total}"),
    "foundry": ("Ann\n2m ago\n{who}\n", "Label {tag}  {total}\n"),
    "bot": ("", "海豹\n由于“{who} · Label” {tag}，<Ann>掷出了 20d2={total}\n"),
}


@pytest.fixture(
    params=[(name, source) for name in LAYOUTS for source in ("sheet", "table")], ids=str
)
def card(request):
    (title, row), source = LAYOUTS[request.param[0]], request.param[1]

    def copied(who, *totals):
        suffix = f".{IDS[who]}" if source == "table" else ""
        return title.format(who=who) + "".join(
            row.format(who=who, tag=f"‹{key}{suffix} 20d2›", total=total)
            for key, total in zip(KEYS[who], totals, strict=False)
            if total
        )

    return copied


def after_a_miss(chat):
    """The marks of an attack that needed only its hit and evasion."""
    found = read_chat(chat, ASKED)
    return [found["hit.c1"].mark, found["evasion.c2"].mark]


def fresh(chat, used):
    return [each.total for each in read_chat(chat, ASKED, used).values() if not each.used]


def test_the_unused_totals_of_the_last_attack_are_spent_with_it(card):
    old = card("Lin", 25, 31, 32) + card("Orc", 35, 33, 34)
    assert fresh(old, []) == [25, 31, 32, 35, 33, 34]
    assert fresh(old, after_a_miss(old)) == []
    assert fresh(old + card("Lin", 36, 37, 38), after_a_miss(old)) == [36, 37, 38]
    assert fresh(old + card("Orc", 26, 27, 28), after_a_miss(old)) == [26, 27, 28]


@pytest.mark.parametrize("keeps_old", [True, False])
def test_a_fresh_card_may_repeat_totals(card, keeps_old):
    old = card("Lin", 25, 31, 32) + card("Orc", 35, 33, 34)
    new = card("Lin", 25, 31, 30) + card("Orc", 29, 33, 34)
    assert fresh(old * keeps_old + new, after_a_miss(old)) == [25, 31, 30, 29, 33, 34]


def test_a_copy_may_begin_or_end_within_a_used_card(card):
    used = after_a_miss(card("Lin", 25, 31, 32) + card("Orc", 35, 33, 34))
    assert fresh(card("Lin", 0, 31, 32) + card("Orc", 35), used) == []


def test_a_card_whose_first_roll_was_made_again_is_over(card):
    assert fresh(card("Lin", 25, 31, 32) + card("Lin", 36), []) == [36]


def test_a_chat_with_a_card_twice_holds_two_rolls(card):
    once = card("Lin", 25)
    first = read_chat(once, ASKED)["hit.c1"].mark
    assert (fresh(once, [first]), fresh(once * 2, [first])) == ([], [25])
    second = read_chat(once * 2, ASKED)["hit.c1"].mark
    assert fresh(once * 2, [first, second]) == fresh(once * 2, [second]) == []


def test_a_card_rolled_ahead_for_another_action_stays_fresh():
    chat = "Lin\nHit ‹hit 20d2› 25\nOrc\nEvasion ‹evasion 20d2› 35\nBo\nWits ‹wits 9d2› 12"
    wits = Roll("wits.c3", msg("Hit"), Dice(9))
    assert not read_chat(chat, [wits], after_a_miss(chat))["wits.c3"].used


def test_the_marks_that_version_1_stored_still_count():
    assert fresh("8:03PM Ann: ‹hit.c1 20d2› 25", ["hit.c1 20d2 0=25@8:03"]) == []


def test_the_rolls_of_several_combatants_are_never_one_card():
    asked = [Roll(f"initiative.c{n}", msg("Hit"), Dice(20)) for n in range(3)]
    chat = "".join(f"Initiative ‹{roll.key} 20d2› 30\n" for roll in asked)
    found = read_chat(chat, asked, [read_chat(chat, asked)["initiative.c1"].mark])
    assert [each.used for each in found.values()] == [False, True, False]
