"""The log knows a player by id, so no name, however it changes, alters whose deed is whose."""

import json
import re
from pathlib import Path
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from tests.kq.game.simulation import attempt, new_game, play
from touban.kq.game.commands import gm
from touban.kq.game.commands.players import Hide
from touban.kq.game.example import example_game
from touban.kq.game.knowledge.recap import recap
from touban.kq.game.knowledge.reports import latest_reports, report
from touban.kq.game.knowledge.shared import shared_report
from touban.kq.sheet import Orders
from touban.kq.steps import OrderStep, Verb
from touban.saves.files import read_file
from touban.text import translator

EXAMPLE = example_game(translator("en"))
FIXTURES = Path(__file__).parents[2] / "saves" / "fixtures"


def after(game, log, *commands):
    for command in commands:
        outcome = attempt(game, command, Random(0))
        game, log = outcome.state, [*log, *outcome.events]
    return game, log


def renaming(game, player, name):
    return gm.SetCharacter(player, replace(game.player(player).character, name=name))


def swapping(game, one, other):
    names = {one: game.player(other).name, other: game.player(one).name}
    return [renaming(game, one, "Interim"), *(renaming(game, e, names[e]) for e in (other, one))]


def happened(game, log, player, anonymous=False):
    """What a report tells, up to how things stand now."""
    words = "\n".join(map(str, report(game, player, log, anonymous)[1:]))
    return words.partition("How you are")[0]


def whole_game(*names):
    """The same few days under any names. A file may hold names that the GM could not give."""
    game = new_game(6, seed=3)
    players = (
        replace(each, character=replace(each.character, name=name), reported=0)
        for each, name in zip(game.players, names, strict=True)
    )
    game = replace(game, players=tuple(players), settings=replace(game.settings, rounds=5))
    outcomes = [outcome for _, outcome in play(game, seed=3)]
    return outcomes[-1].state, [event for each in outcomes for event in each.events]


@pytest.fixture(scope="module")
def plain():
    return whole_game(*(f"Player {n}" for n in range(6)))


def test_a_renamed_player_is_still_you():
    game, log = after(EXAMPLE, [], Hide(1), renaming(EXAMPLE, 1, "Zed"))
    assert "You hide." in happened(game, log, 1)


@pytest.mark.parametrize("anonymous", [False, True])
def test_a_swap_of_names_changes_nothing_that_was_told(plain, anonymous):
    ids = [each.id for each in plain[0].players]
    swaps = (
        each for pair in zip(ids[:3], ids[3:], strict=True) for each in swapping(plain[0], *pair)
    )
    swapped, _ = after(*plain, *swaps)
    for player in ids:
        told = happened(*plain, player, anonymous)
        assert "You " in told
        assert happened(swapped, plain[1], player, anonymous) == told


@pytest.mark.parametrize(
    "names", [("Twin",) * 6, ("Bread", "Area 1", "Sword", "Area 6", "you", "a mystery person")]
)
def test_no_name_changes_more_of_a_report_than_that_name(plain, names):
    game, log = whole_game(*names)
    for player in game.players:
        assert happened(game, log, player.id, True) == happened(*plain, player.id, True)
        told = re.sub(r"Player (\d)", lambda n: names[int(n[1])], happened(*plain, player.id))
        assert happened(game, log, player.id) == told


def test_nothing_that_a_player_is_sent_holds_an_id(plain):
    game, log = plain
    sent = [line for event in log for line in event.tellings]
    sent += (latest_reports(game, each.id, log) for each in game.players)
    assert b'["id",' in msgspec.json.encode(log)
    assert b'["id",' not in msgspec.json.encode(sent)


def test_a_group_is_told_of_everyone_by_name():
    game, log = after(EXAMPLE, [], gm.Reveal(3, 4), Hide(3), gm.SpringTrap(3, 1))
    assert "Chen is caught by a trap." in " ".join(map(str, shared_report(game, (3, 4), log)))


def test_the_recap_follows_players_through_a_swap_of_names(plain):
    def story(game, log):
        return [str(e) for chapter in recap(game, log) for run in chapter.paragraphs for e in run]

    names = [each.name for each in plain[0].players]
    swapped = after(*plain, *swapping(plain[0], *(each.id for each in plain[0].players[:2])))
    assert story(*swapped) == story(*whole_game(names[1], names[0], *names[2:]))


@pytest.mark.parametrize("version", [1, 2])
def test_lines_from_before_there_were_ids_outlast_a_swap_too(version):
    file = json.loads((FIXTURES / f"kq_game.v{version}.json").read_text(encoding="utf-8"))
    document = file["documents"][0]
    one, other = (each["character"]["name"] for each in document["value"]["players"][:2])

    def line(message, name):
        return {"id": message, "values": [["name", name]]}

    def person(name):
        return {"id": "{person}", "values": [["person", name]]}

    lines = (
        line("{name} hides.", person(one)),
        line("{name} waits.", person(other)),
        line("{name} starves.", one),
    )
    number = document["value"]["logged"] = document["value"].get("logged", 0) + 1
    tellings = [{"to": [1], "text": each} for each in lines]
    document["log"] = [{"number": number, "round": 1, "text": lines[0], "tellings": tellings}]
    [saved] = read_file(json.dumps(file))
    game, log = after(saved.value, saved.log, *swapping(saved.value, 1, 2))
    assert f"You hide. {other} waits. You starve to death." in happened(game, log, 1)


def test_a_queued_step_stays_aimed_at_its_target_through_a_swap():
    order = Orders((OrderStep(Verb.ATTACK, target=EXAMPLE.player(2).name.lower()),))
    game, _ = after(EXAMPLE, [], gm.PostOrder(1, order), *swapping(EXAMPLE, 2, 3))
    assert game.order_of(1).steps[0].target == game.player(2).name == EXAMPLE.player(3).name
