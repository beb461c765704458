"""What the GM has begun waits for them, and ends with what it belongs to."""

import pytest

from tests.ui.kq.support import halted_move
from touban.kq.game.commands.gm import EndRound


@pytest.fixture
def tab(open_tab):
    return open_tab("#/kq/table/example").click("#tab-play")


def game(tab):
    return tab.app.screen.table.game


def chosen(tab):
    return int(tab.one("[data-chosen]")["data-chosen"])


def another(tab, player):
    return next(each.id for each in game(tab).players if each.alive and each.id != player)


def begin_search(tab):
    player = next(p.id for p in game(tab).players if p.alive and not game(tab).fight_of(p.id))
    tab.act("begin", value="Search", subject=player).change("[data-waiting]", "123")
    return player


def test_a_command_and_its_totals_survive_a_reload_back_and_a_look_elsewhere(tab):
    player = begin_search(tab)
    tab = tab.reload().visit("#/kq").visit("#/kq/table/example")
    assert (chosen(tab), tab.one(".resolver input")["value"]) == (player, "123")
    assert not tab.click("#tab-orders").all(".resolver")
    assert not tab.act("choose", who=another(tab, player)).all(".resolver")
    assert (chosen(tab.click("#resume")), tab.one(".resolver input")["value"]) == (player, "123")


def test_a_command_ends_with_its_round(tab):
    begin_search(tab)
    tab.app.screen.table.do(EndRound(5))
    assert not tab.redraw().all("#resume, .resolver")
    assert not tab.act("frame.undo").all("#resume, .resolver")


def test_newcomers_wait_for_their_confirmation_across_a_reload(tab):
    tab = tab.click("#tab-join").click("#add-players", pasted="Uma\nVic").reload().click("#apply")
    assert [each.name for each in game(tab).players[-2:]] == ["Uma", "Vic"]


def test_players_join_from_spreadsheet_rows(tab):
    rows = "Name\tStrength\tAgility\nUma\t3\t2\nVic\t1\t4"
    tab.click("#tab-join").click("#add-players", pasted=rows).click("#apply")
    assert [each.character.build.attributes[:2] for each in game(tab).players[-2:]] == [
        (3, 2),
        (1, 4),
    ]


def test_a_gift_stays_with_the_player_for_whom_it_is_written(tab):
    player = chosen(tab)
    tab.act("opened.page", value="grant").click("[data-do='opened.giver.add_talent']")
    tab = tab.act("choose", who=another(tab, player)).reload()
    assert "New talent" not in tab.text("#panel .kq-records")
    tab.act("choose", who=player).click("#grant").click("#apply")
    assert game(tab).player(player).character.talents[-1].name == "New talent"
    assert "New talent" not in tab.text("#panel .kq-records")


def test_the_log_is_copied_as_it_is_shown(tab):
    last = tab.change("#set-hp", "3").all("#log li p")[-1].get_text()
    assert last in tab.click("[data-do='log.copy_shown']").host.clipboard


def test_a_sign_in_the_hp_box_makes_a_change(tab):
    tab.change("#set-hp", "3").change("#set-hp", "+5").change("#set-hp", "-0.5")
    assert tab.one("#set-hp")["value"] == "7.5"


def test_next_leads_to_a_move_that_waits_for_an_ambush(open_tab):
    tab = halted_move(open_tab)
    assert tab.text("#next-step") == "Next: Ambush Ann, or let them pass"
    offered = tab.click("#next-step").all("#opened-offers > .console-next")
    assert [each["data-value"] for each in offered] == ["LetPass", "Ambush"]
    tab.click("[data-value=LetPass]").click("#apply")
    assert game(tab).area(game(tab).players[0].area).name == "Yard"
