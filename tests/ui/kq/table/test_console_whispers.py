"""Reports, builds and orders through a linked tabletop's whispers."""

import re

import pytest

from tests.link.tabletop import Game
from tests.ui.kq.support import show
from tests.ui.kq.table.conftest import Console

BUILD = "#/kq/build?attributes=3,3,3,2,2&name="


def as_shown(macro):
    """Give the text of Roll20's default template as it is copied from the chat."""
    rows = re.findall(r"\{\{(\w+)=(.*?)\}\}", macro)
    return "\n".join(text if key == "name" else f"{key}\t{text}" for key, text in rows) or macro


@pytest.fixture(params=["roll20", "foundry"])
def table(request, open_tab):
    """A console and two sheets, whose builds have been whispered to it."""
    game = Game(platform=request.param, show=as_shown)
    bo, cy = game.seat("Bo"), game.seat("Cy")
    gm = Console(open_tab("#/kq/table", tabletop=game.seat()).click("#new"))
    gm.click("[data-do='planner.ready']").click("#use-map")
    sheets = []
    for seat, name in ((bo, "Mei"), (cy, "R%26D")):
        sheet = open_tab(BUILD + name, tabletop=seat).click("[data-to-gm]")
        sheets.append(sheet.click("[data-do=create]"))
    assert not gm.redraw().app.screen.table.game.players
    gm.click("#take-whispers").click("#apply").click("#tab-reports")
    return gm, *sheets


def name_accounts(gm):
    for name, account in (("Mei", "-Bo"), ("R&D", "-Cy")):
        gm.choose(name).change("[name=account]", account)


def test_each_report_reaches_its_own_player_alone(table):
    gm, mei, other = table
    assert not gm.all("#whisper-all, #whisper-one")
    name_accounts(gm)
    words = gm.report("Mei").splitlines()
    gm.press("w")
    assert "Whispered to Mei, R&D." in gm.text("#notices")
    assert not any(each.news for each in gm.game.players)
    for sheet, player in zip((mei, other), gm.game.players, strict=True):
        taken = sheet.redraw().app.screen.document.value
        assert [each.name for each in taken.areas] == [gm.game.area(player.area).name]
        assert len(taken.reports) == 1 and not sheet.app.screen.gm.doubtful
    assert mei.app.screen.document.value.reports[0].splitlines()[1:] == words[1:]
    if gm.host.adapter.platform == "roll20":
        assert not any("\n" in each for each in gm.host.adapter.sent)


def test_a_whisper_that_fails_is_copied_and_the_rest_stay_due(table):
    gm, _, _ = table
    name_accounts(gm)
    gm.host.adapter.broken["send"] = "ambiguous"
    gm.press("w")
    assert "only where Mei alone reads it" in gm.alert
    assert gm.host.clipboard.startswith("[Round 1, for Mei]\n")
    assert [each.name for each in gm.game.players if each.news] == ["R&D"]


def test_whispered_orders_wait_for_the_gm_and_outlast_a_build(table, open_tab):
    gm, mei, _ = table
    show(mei, "orders").click("[data-do='composer.add'][data-value=hide]").click("[data-to-gm]")
    assert mei.host.adapter.sent[-1].startswith("/w gm Touban")
    open_tab(BUILD + "Late", tabletop=gm.host.adapter.game.seat("Di")).click("[data-to-gm]")
    gm.redraw().click("#take-whispers").click("#apply")
    assert (len(gm.game.players), gm.game.orders) == (3, ())
    gm.click("#take-whispers")
    assert [step.action for step in gm.game.orders[0].steps] == ["hide"]
    assert not gm.all("#take-whispers")


def test_a_renamed_player_keeps_their_account(table):
    gm, *_ = table
    name_accounts(gm)
    gm.page_of("Mei", "edit").change("#panel [data-field=name]", "May")
    gm.report("May")
    assert gm.one("[name=account] [selected]")["value"] == "-Bo"
