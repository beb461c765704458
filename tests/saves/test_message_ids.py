"""A stored log names its messages by id, so it outlives their wording."""

from msgspec import json

from tests.saves.formats import FIXTURES
from touban import text
from touban.saves.files import read_file


def round_end():
    [saved] = read_file((FIXTURES / "kq_game.v1.json").read_bytes())
    lines = [event.text for event in saved.log]
    return next(line for line in lines if str(line) == "Round 5 ends."), lines


def test_a_log_of_version_1_holds_no_english_once_opened():
    line, lines = round_end()
    assert text.translator("zh-Hant")(line) == "第 5 回合結束。"
    assert b"Round" not in json.encode(lines)
    assert b"goes from" not in json.encode(lines)


def test_an_old_log_follows_a_reworded_message(monkeypatch):
    line, _ = round_end()
    monkeypatch.setitem(text.KEYS, line.id, "Day {round} is over.")
    assert text.Translator("en", {})(line) == "Day 5 is over."
    assert text.Translator("zh-Hant", {"Day {round} is over.": "第{round}天"})(line) == "第5天"
