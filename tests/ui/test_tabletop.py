"""Screens that are linked to a tabletop: what they send, and what they make of its chat."""

from functools import partial
from random import Random

import pytest

from tests.bench.effort_d2_round import in_roll20, saved
from tests.link.tabletop import Game
from touban.d2.samples.fight import example_fight
from touban.kq.sheet import Sheet
from touban.link.tabletop.messages import ChatMessage, Said
from touban.saves.kinds import d2_character, d2_encounter, kq_character
from touban.text import translator

FIGHT = example_fight(translator("en"))
LIN = "Lin Shuang"


@pytest.fixture
def game():
    return Game(show=partial(in_roll20, random=Random(1)))


@pytest.fixture
def open_sheet(open_tab, game):
    def opened(name=LIN, address="#/d2/sheet/bench"):
        character = next(each.character for each in FIGHT.combatants if each.label == name)
        return open_tab(address, saved(d2_character.KIND, character), tabletop=game.seat(name))

    return opened


@pytest.fixture
def gm(open_tab, game):
    return open_tab("#/d2/table/bench", saved(d2_encounter.KIND, FIGHT), tabletop=game.seat())


def sent(tab):
    return tab.host.adapter.sent


def hp(sheet):
    return int(sheet.redraw().one("[data-hp]")["data-hp"])


def totals(tab):
    return [box["value"] for box in tab.redraw().all(".resolver .steps input")]


def wound(gm, amount, name=LIN):
    """Take HP from a combatant at the table, and send the card."""
    who = next(each.id for each in FIGHT.combatants if each.label == name)
    gm.act("open", who=who).act("play.damage", amount=amount, blow="drain")
    return gm.act("log.post")


@pytest.mark.parametrize(
    "address",
    ["#/d2/example", "#/kq/example", "#/d2/roll?dice=5", "#/d2/grapple?grappler=1&target=2"],
)
def test_every_macro_button_sends_what_it_would_have_copied(open_tab, game, address):
    buttons = '[data-do="play.use"]:enabled:has(+ pre), button[data-value*="template:default"]'
    plain, linked = open_tab(address), open_tab(address, tabletop=game.seat("Bo"))
    # Where the text is shown, Copy stays beside Send, for those who want to save the macro.
    sending = [
        each
        for each in linked.all(buttons)
        if each["data-do"] != "frame.copy" or not each.find_parent(class_="copyable")
    ]
    copied = [plain.send(each, {}).host.clipboard for each in plain.all(buttons)]
    for each in sending:
        linked.send(each, {})
    assert copied
    assert sent(linked) == copied
    assert linked.host.clipboard == ""
    assert all(text.startswith("/w gm ") == ("kq" in address) for text in copied)


def test_gm_only_whispers_rolls_and_not_results(gm, open_sheet):
    sheet = open_sheet().change("#private", "on").click("[data-job=attack]")
    gm.change("#private", "on").click("#go-on")
    assert sent(sheet)[0].startswith("/w gm &{template")
    assert sent(gm)[0].startswith("&{template")


def test_another_platforms_macro_is_copied(open_sheet):
    sheet = open_sheet().change("#platform", "bcdice").click("[data-job=attack]")
    assert sheet.host.clipboard
    assert not sent(sheet)


def test_a_roll_fills_the_table_and_only_apply_posts(gm, open_sheet, game):
    open_sheet().click("[data-job=attack]")
    hit = game.chat[0].split("›")[1].split()[0]
    assert hit in totals(gm)
    assert all(totals(gm))
    assert "A roll has come" in gm.text("#notices")
    assert not sent(gm)
    gm.press("Enter")
    assert len(sent(gm)) == 1
    assert gm.text("#actor [selected]") != LIN
    assert "Sent to Roll20." in gm.text("#notices")


def test_initiative_in_the_chat_offers_to_start_the_fight_with_it(gm, open_sheet, game):
    gm.click("#tab-fight").click("#panel [data-do=end]")
    open_sheet().click("[data-action='pool:initiative'] button")
    rolled = game.chat[0].split("›")[1].split()[0]
    assert rolled in totals(gm.redraw().click("#notices [data-do=start]"))


def test_a_roll_is_announced_though_its_attack_has_yet_to_come_within_reach(gm, open_sheet):
    gm.click("#next-turn").click("#next-turn").click("#next-turn").click("#next-turn")
    target = gm.text("#targets [aria-pressed=true]").partition(" ·")[0]
    assert gm.all("#close-in")
    open_sheet(target).click("[data-job=defend]")
    assert "A roll has come" in gm.redraw().text("#notices")


def test_talk_changes_nothing_and_raises_no_alert(gm, open_sheet, game):
    sheet = open_sheet()
    before = gm.text(), sheet.text()
    for text in ("hello", "‹hit 9999999d2›", "TBsync1x9xcut", "‹" * 200_000):
        game.seat("Cy").say(text)
    assert (gm.redraw().text(), sheet.redraw().text()) == before
    assert not (gm.alert or sheet.alert)


def test_a_roll_made_before_the_turn_is_passed_serves_that_turn(gm, open_sheet):
    gm.act("next").act("next")
    open_sheet("Bai Lu").click("[data-job=attack]")
    gm.redraw().act("next")
    assert gm.text("#actor [selected]") == "Bai Lu"
    assert all(totals(gm.click("#close-in")))


def test_a_roll_leaves_the_gm_in_the_panel_being_edited(gm, open_sheet):
    gm.act("open", who=1)
    open_sheet().click("[data-job=attack]")
    assert gm.redraw().all("[data-panel=combatant]")
    assert all(totals(gm.click("#notices [data-do=panel]")))


def test_initiative_waits_for_the_gm_to_start(gm, open_sheet, game):
    gm.act("end")
    open_sheet().click('[data-value="pool:initiative"]')
    rolled = game.chat[0].split("›")[1].split()[0]
    assert not totals(gm)
    assert rolled in totals(gm.act("start"))


def test_a_roll_made_while_the_gm_was_on_another_page_is_not_lost(gm, open_sheet):
    gm.visit("#/d2/rules")
    open_sheet().click("[data-job=attack]")
    assert all(totals(gm.redraw().visit("#/d2/table/bench")))


def test_a_sheet_follows_the_gms_card_once(gm, open_sheet, game):
    sheet = open_sheet()
    full = hp(sheet)
    wound(gm, 7)
    assert hp(sheet) == full - 7
    sheet.act("frame.undo").visit("#/d2").visit("#/d2/sheet/bench")
    sheet.host.adapter.tell(Said((ChatMessage("m1", game.chat[0], from_gm=True),)))
    assert hp(sheet) == full
    assert not sent(sheet)


def test_each_update_is_announced_afresh(gm, open_sheet):
    sheet = open_sheet()
    shown = [wound(gm, 1) and sheet.redraw().one("#notices .notice")["id"] for _ in range(2)]
    assert shown[0] != shown[1]


def test_a_sheet_that_is_opened_later_catches_up(gm, open_sheet):
    full, late = hp(open_sheet()), open_sheet(address="#/d2")
    wound(wound(gm, 7), 2)
    assert hp(late.redraw().visit("#/d2/sheet/bench")) == full - 9


def test_a_card_from_anyone_else_leaves_the_sheet_alone(open_tab, open_sheet, game):
    sheet = open_sheet()
    full = hp(sheet)
    other = game.seat("GM", gm=False)
    wound(open_tab("#/d2/table/bench", saved(d2_encounter.KIND, FIGHT), tabletop=other), 7)
    assert hp(sheet) == full
    assert "not from the GM’s account" in sheet.text("#notices")


@pytest.mark.parametrize("from_gm", [True, False])
def test_a_kq_character_takes_an_update_from_the_gm_alone(open_tab, game, from_gm):
    console = open_tab("#/kq/table/example")
    own, other = console.app.screen.table.game.players[:2]

    def code_for(player):
        outgoing = console.act("reports.code", who=player.id).app.outgoing
        return outgoing.whole if outgoing else console.host.clipboard

    storage = saved(kq_character.KIND, Sheet(character=own.character))
    sheet = open_tab("#/kq/sheet/bench", storage, tabletop=game.seat("Bo"))
    for text in ("Good evening", code_for(own), code_for(other)):
        game.seat("Ann", gm=from_gm).say(text)
    assert (sheet.redraw().app.screen.document.value.round == 5) == from_gm
    assert not sheet.alert


def test_a_kq_roll_fills_the_sheet_of_its_roller_alone(open_tab, game):
    ours, theirs = (open_tab("#/kq/example", tabletop=game.seat(name)) for name in ("Bo", "Cy"))
    for sheet in (ours, theirs):
        sheet.change("#private", "").click('[data-do="play.strike"]')
    ours.click('.resolver [data-do="tabletop.send"]')
    assert totals(ours)[0] == game.chat[0].split("›")[1].split()[0]
    assert not any(totals(theirs))


@pytest.mark.parametrize("cause", ["absent", "missing", "unsure"])
def test_a_failed_send_is_copied_and_never_tried_again(open_sheet, cause):
    sheet = open_sheet()
    sheet.host.adapter.broken["send"] = cause
    sheet.click("[data-job=attack]")
    assert "‹hit" in sheet.host.clipboard
    assert "It is copied" in sheet.alert
    sheet.host.adapter.broken.clear()
    sheet.host.adapter.link()
    assert not sent(sheet.redraw())


def test_buttons_copy_while_nothing_is_linked(open_sheet):
    sheet = open_sheet()
    sheet.host.adapter.unlink()
    sheet.redraw().click("[data-job=attack]")
    assert sheet.text("#tabletop") == "Not linked"
    assert "‹hit" in sheet.host.clipboard
    assert not sheet.all('[data-do="tabletop.send"]')


def test_the_link_test_names_what_fails_and_disturbs_nothing(open_tab, game):
    tab = open_tab("#/link", tabletop=game.seat())
    tab.host.adapter.broken["tokens"] = "missing"
    tab.click("#test-link")
    assert len(tab.all("[data-works=true]")) == 5
    assert "See the tokens" in tab.text("[data-works=false]")
    assert (game.chat, game.bars, game.turns) == ([], {}, ())
    assert "never in a live game" in tab.text()


def test_a_kq_console_whispers_a_roll_and_reads_it_back(open_tab, game):
    console = open_tab("#/kq/table/example", tabletop=game.seat())
    console.click("[data-do=begin][data-value=Search]")
    assert not any(totals(console))
    console.click('.resolver [data-do="tabletop.send"]')
    assert sent(console)[0].startswith("/w gm ")
    assert game.chat[0].split("›")[1].split()[0] in totals(console)
