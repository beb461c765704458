import pytest
from msgspec import json

from tests.kq.game.running.support import Day, step
from touban.kq.game.commands.gm import EndRound
from touban.kq.sheet import Orders
from touban.link.kq.chat import spoken
from touban.link.kq.orders import PostedOrder, commands_for, take_in
from touban.progress import finish


def order(name, *verbs, day=1, game="Case", **more):
    return PostedOrder(name, Orders(tuple(map(step, verbs)), **more), day, game)


def paste(day, *chat):
    intake = take_in(day.game, chat)
    day.do(*intake.commands)
    return intake


def queued(day):
    return {day.game.player(e.player).name: [s.action for s in e.steps] for e in day.game.orders}


def test_the_latest_of_each_goes_in_and_a_stranger_is_named():
    day = Day({})
    chat = (order("A", "hide"), order("Zed", "hide"), order("b", "hide"), order("A", "search"))
    (remark,) = paste(day, *chat, order("B")).remarks
    assert queued(day) == {"A": ["search"], "B": ["hide"]}
    assert "Zed" in str(remark)
    assert not paste(day, *chat).commands
    assert not paste(day, *chat[:1]).commands


def test_a_correction_can_be_taken_back():
    day, first, second = Day({}), order("A", "hide"), order("A", "search")
    paste(day, first, second)
    paste(day, second, first)
    assert queued(day) == {"A": ["hide"]}


def test_yesterday_is_not_queued_today_even_from_a_sheet_that_is_never_updated():
    day, chat = Day({}), (order("A", "hide"), order("B", "hide", game=""))
    paste(day, *chat)
    day.do(EndRound(1))
    intake = paste(day, *chat, order("A", "search"))
    assert (queued(day), len(intake.old)) == ({}, 2)
    paste(day, *chat, order("A", "hide", day=2), order("B", "search", game=""))
    assert queued(day) == {"A": ["hide"], "B": ["search"]}


def test_a_correction_plays_no_step_twice():
    day = Day({})
    paste(day, order("A", "search"))
    day.run()
    paste(day, order("A", "search", "hide"))
    day.run()
    assert (day["A"].character.ap, day["A"].hidden) == (8 - 2 - 1, True)


def test_a_seat_commands_only_its_own_character():
    day = Day({})
    sent = json.decode(json.encode(order("B", "hide")), type=PostedOrder)
    day.do(*commands_for(day.game, day["A"].id, sent)).run()
    assert (day["A"].hidden, day["B"].hidden) == (True, False)
    assert commands_for(day.game, day["A"].id, sent) == ()


def test_a_chat_of_words_is_split_by_speaker_and_keeps_standing_orders():
    day = Day({}).order("A", strike_back=True)
    chat = "A 2026/3/1 21:00:05\n往南\n隱藏\nGM 21:01\nNoted\n"
    chat += "[21:02] B: search at 9:00\n[21:03] Zed: hello"
    paste(day, *finish(spoken(day.game, chat)))
    assert [each.text for each in day.game.orders] == ["往南\n隱藏", "search at 9:00"]
    assert day["A"].standing.strike_back


def said(day, chat):
    paste(day, *finish(spoken(day.game, chat)))
    return {day.game.player(each.player).name: each.text for each in day.game.orders}


def test_talk_joins_a_players_orders_and_only_new_orders_replace_them():
    day, chat = Day({}), "A: hi\nA: search\nB: I climb the roof\nA: haha\nB: 好"
    assert said(day, chat) == {"A": "search\nhaha", "B": "I climb the roof\n好"}
    chat += "\nA: good night\nB: hide"
    assert said(day, chat) == said(day, chat) == {"A": "search\nhaha\ngood night", "B": "hide"}
    day.do(EndRound(1))
    assert said(day, f"{chat}\nA: I sing\nB: hide") == {"A": "I sing", "B": "hide"}


def test_talk_leaves_the_steps_of_a_code_in_place():
    day = Day({})
    paste(day, order("A", "hide"))
    assert (said(day, "A: thanks"), queued(day)) == ({"A": "thanks"}, {"A": ["hide"]})


@pytest.mark.parametrize(
    "header",
    [
        "{} 21:00",
        "{} 下午9:00",
        "{} 2026/3/1 21:00:05",
        "{}(10001) 21:00:05",
        "{}: 03-01 21:00:05",
        "{} — Today at 9:00 PM",
        "{} — 2026/3/1 晚上9:00",
        "{} 2026年3月1日 21:00",
    ],
)
@pytest.mark.parametrize("line", ["wait until 9:00", "等到9:00", "B wakes me at 9:00", "9:00"])
def test_a_line_that_ends_in_a_time_is_no_header(header, line):
    words = f"hide\n{line}\nsearch"
    lines = header.format("A"), words, header.format("Zed"), "hello", header.format("B"), line
    assert said(Day({}), "\n".join(lines)) == {"A": words, "B": line}
