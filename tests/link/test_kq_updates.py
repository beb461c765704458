"""An update brings a sheet to the GM's view, or is refused and changes nothing."""

from functools import cache
from itertools import islice
from pathlib import Path
from statistics import median

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json
from msgspec.structs import replace

from tests.kq.game.simulation import new_game, play
from touban.errors import ToubanError
from touban.kq.game.commands.gm import EndRound
from touban.kq.game.knowledge.reports import sheet_for
from touban.kq.sheet import KnownArea, Sheet, facts, for_gm, updated
from touban.link.kq.pasted import take_pasted
from touban.link.kq.releases import Releases
from touban.link.kq.seats import News
from touban.link.kq.updates import make_update, write_update
from touban.saves.codes import pack_letters, write_code
from touban.saves.kinds.kq_character import KIND


@cache
def dawns():
    """A game of eight at the start of its first seven rounds, and its log."""
    game, log = new_game(8, seed=2), []
    games = [game]
    for command, outcome in play(game, seed=2):
        log += outcome.events
        games += [outcome.state] * isinstance(command, EndRound)
        if len(games) == 7:
            break
    return games, log


def views(seat=0):
    games, _ = dawns()
    return [sheet_for(game, game.players[seat].id) for game in games]


def codes(views, sent=None, first=1):
    for serial, view in enumerate(views, first):
        update, sent = make_update(view, sent, serial)
        yield write_update(update)


def pasted(sheet, *texts):
    for text in texts:
        taken = take_pasted(sheet, text)
        for view in taken.views:
            sheet = updated(sheet, view)
        sheet = replace(sheet, reports=taken.reports)
    return sheet


def new_sheet(seat=0):
    return Sheet(views(seat)[0].character, notes="Trust nobody")


def test_every_round_arrives_in_under_a_third_of_the_whole_code():
    shares = []
    for seat in range(8):
        sheet = new_sheet(seat)
        for view, code in zip(views(seat), codes(views(seat)), strict=True):
            sheet = pasted(sheet, code)
            assert (facts(sheet), sheet.notes) == (view, "Trust nobody")
            shares.append(len(code) / len(write_code(KIND, view)))
    assert median(shares) < 1 / 3


def test_a_step_on_a_large_map_costs_no_more_than_on_a_small_one():
    def length(count):
        areas = tuple(KnownArea(f"Room {n}", n, note=f"{n} " * 200) for n in range(count))
        view = replace(views()[0], areas=areas, place=0)
        return len([*codes([view, replace(view, place=1)])][1])

    assert length(400) <= length(2) + 8 < 100


@settings(max_examples=40)
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 1), st.booleans()), max_size=12))
def test_in_any_order_a_sheet_only_moves_forward_to_one_of_its_own_views(pastes):
    own, sent = views(), [list(codes(views(seat))) for seat in (0, 1)]
    sheet, at = pasted(new_sheet(), sent[0][0]), 0
    for day, seat, edits in pastes:
        if edits:
            sheet = replace(sheet, character=replace(sheet.character, hp=1, items=()), round=9)
        try:
            after = pasted(sheet, sent[seat][day])
        except ToubanError:
            assert seat or day not in (at, at + 1)
            continue
        assert seat == 0
        if day == at:
            assert after == sheet
        else:
            assert (day > at, facts(after)) == (True, own[day])
        sheet, at = after, day


def test_a_skipped_report_is_named_and_a_whole_sheet_mends_it():
    first = views()[0]
    second = replace(first, teammates=("Bo",))
    third, fourth = replace(second, round=2), replace(second, round=3)
    sent = list(codes([first, second, third]))
    sheet = pasted(new_sheet(), sent[0])
    with pytest.raises(ToubanError, match="has not had"):
        pasted(sheet, sent[2])
    assert facts(pasted(sheet, f"{sent[2]}\n{sent[0]}\n{sent[1]}")) == third
    assert facts(pasted(sheet, *codes([third, fourth], first=4))) == fourth


def test_what_the_gm_undid_is_taken_back_and_stays_so():
    first = views()[0]
    dead = replace(first, character=replace(first.character, hp=0, items=()))
    replayed = replace(first, teammates=("Bo",))
    whole, sent = make_update(first, None, 1)
    mistake, correction = (
        write_update(make_update(v, sent, n)[0]) for v, n in ((dead, 2), (replayed, 3))
    )
    sheet = pasted(new_sheet(), write_update(whole), mistake, correction)
    assert facts(sheet) == replayed
    with pytest.raises(ToubanError, match="older"):
        pasted(sheet, mistake)


@pytest.mark.parametrize("numbered", [False, True])
def test_no_code_erases_the_map_or_revives_the_dead(numbered):
    alive = views()[2]
    dead = replace(alive, character=replace(alive.character, hp=0))
    earlier, later = (
        codes([alive, dead]) if numbered else (write_code(KIND, v) for v in (alive, dead))
    )
    sheet = pasted(new_sheet(), earlier, later)
    with pytest.raises(ToubanError, match="older"):
        pasted(sheet, earlier)
    with pytest.raises(ToubanError, match="a player sends to the GM"):
        pasted(sheet, write_code(KIND, for_gm(sheet)))
    assert pasted(sheet, write_code(KIND, for_gm(sheet)) + later) == sheet


def test_a_code_of_version_1_updates_a_sheet():
    file = json.decode(
        (Path(__file__).parents[1] / "saves/fixtures/kq_character.v1.json").read_bytes()
    )
    value = file["documents"][0]["value"] | {"areas": [{"name": "Hall"}], "place": 0}
    body = pack_letters(json.encode(("kq_character", 1, value)))
    sheet = Sheet(replace(views()[0].character, name=value["character"]["name"]))
    assert pasted(sheet, f"Touban1x{len(body)}x{body}").areas == (KnownArea("Hall"),)


def test_a_quoted_wrapped_code_is_read_and_a_cut_one_is_refused():
    first, second = islice(codes(views()), 2)
    sheet = pasted(new_sheet(), first)
    assert facts(pasted(sheet, f"> {second[:30]}\n> {second[30:]}\nGood luck")) == views()[1]
    with pytest.raises(ToubanError, match="cut off"):
        pasted(sheet, second[:-5])


@pytest.mark.parametrize(
    "parts", [{"areas": 10**9}, {".items": 3}, {"p0": []}, {"a0": 1}, {".hp": "x"}]
)
def test_a_patch_that_makes_no_sheet_is_refused(parts):
    sheet = pasted(new_sheet(), next(codes(views())))
    body = pack_letters(json.encode((2, "Player 1", 0, parts)))
    with pytest.raises(ToubanError):
        pasted(sheet, f"ToubanK{len(body)}x{body}")


def test_a_sheet_keeps_its_own_words_once_and_joins_a_report_sent_in_two():
    start, rest = "[Round 2, for Player 1]\n■ What happened\nRain.", "■ How you are\nWet."
    chat = f"GM 12:01\n【第 2 回合，給Bo】\nSun.\n{start}"
    sheet = pasted(new_sheet(), chat, f"{rest}\n{next(codes(views()))}", chat)
    assert sheet.reports == (f"{start}\n{rest}",)
    with pytest.raises(ToubanError, match="no report for Player 1"):
        pasted(sheet, "[Round 2, for Bo]\n■ What happened\nSun.")


@pytest.mark.parametrize("heading", ["[Round 2, for Old Player 1]", "【第 2 回合，給小Player 1】"])
def test_a_name_that_only_ends_like_the_sheets_is_another_players(heading):
    with pytest.raises(ToubanError, match="no report for Player 1"):
        pasted(new_sheet(), f"{heading}\n■ What happened\nSun.")


def test_a_seats_news_is_plain_data_with_the_last_rounds():
    games, log = dawns()
    game = games[3]
    seen = (
        Releases()
        .released(game, game.players[0], log[: game.logged], None, sent=False)
        .kept[0]
        .news
    )
    assert ([each.round for each in seen.reports], seen.sheet) == ([4, 3, 2], views()[3])
    assert json.decode(json.encode(seen), type=News) == seen


def test_a_report_whose_heading_the_gm_removed_is_still_a_new_one():
    first, second = islice(codes(views()), 2)
    rain, sun = "[Round 1, for Player 1]\n■ What happened\nRain.", "■ What happened\nSun."
    assert pasted(new_sheet(), f"{rain}\n{first}", f"{sun}\n{second}").reports == (sun, rain)
