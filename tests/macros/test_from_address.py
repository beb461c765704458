"""From the public address to each platform's engine, with awkward names and pools."""

from urllib.parse import urlencode

import pytest

from tests.macros.readers import read_chat, send_to_foundry, send_to_roll20, total_of
from tests.ui.conftest import Tab
from touban.dice.pool import Dice
from touban.dice.rolls import Roll
from touban.text import verbatim

CASES = [
    (Dice(0, bonus=-3, advantage=3), "/gm <py-script>"),
    (Dice(1, bonus=-5), '阿傑 "鐵拳" 林'),
    (Dice(200, advantage=-3), "!a\n/r 1d6"),
    (Dice(201, bonus=-7, advantage=1), ".r 1d6 #x"),
    (Dice(999, bonus=5), "-1 }} ]] | )"),
    (Dice(1000, advantage=-1), "\u202eمحمد [[1d6]]"),
    (Dice(2500, bonus=-9, advantage=3), "@{a|b} %{c} ?{d} &{e} `*`"),
]


@pytest.mark.parametrize(("dice", "name"), CASES, ids=[str(dice) for dice, _ in CASES])
def test_the_macros_shown_throw_the_pool_and_are_read_back(node, dice, name):
    query = {"dice": dice.count, "bonus": dice.bonus, "advantage": dice.advantage, "name": name}
    tab = Tab(f"#/d2/roll?{urlencode(query)}")
    shown = {each["data-macro"]: each.get_text() for each in tab.all("[data-macro]")}
    assert not tab.all("py-script")

    message = send_to_roll20(node, shown["roll20"])
    text, [in_foundry] = send_to_foundry(node, shown["foundry"])
    reply = node("bcdice", command=shown["bcdice"])
    key = shown["foundry"].partition("‹")[2].split()[0]
    for chat, faces in (
        (message.copied, message.rolls[0].faces),
        (text, in_foundry.faces),
        (f"{shown['bcdice']}\n{reply['text']}", reply["faces"]),
    ):
        if dice.count:  # Nobody is asked for the total of no dice.
            found = read_chat(chat, [Roll(key, verbatim("Roll"), dice)])
            assert found[key].total == total_of(dice, faces)
    assert (message.rolls[0].total, in_foundry.total) == (
        total_of(dice, message.rolls[0].faces),
        total_of(dice, in_foundry.faces),
    )
    for bot in ("sealdice", "onedice"):
        assert shown[bot].startswith(".r ")
        assert "\n" not in shown[bot]
