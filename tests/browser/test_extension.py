"""The built extension, loaded in Chromium, against a stand-in for Roll20's editor."""

import json
from pathlib import Path
from uuid import uuid4

import pytest
from playwright.sync_api import expect

import build
from tests.bench.effort import Hands, PanelSurface
from tests.bench.effort_d2_round import a_round, saved
from tests.browser.roll20 import EDITOR, catch_up, loaded, open_table, said, say, until
from tests.relays import Served
from tests.ui.conftest import Tab
from touban.d2.samples.fight import example_fight
from touban.saves.kinds import d2_character, d2_encounter
from touban.text import translator

FIGHT = example_fight(translator("en"))
LIN = next(each for each in FIGHT.combatants if each.label == "Lin Shuang")
CAMPAIGN = Path(__file__).parents[1] / "saves/campaign.xlsx"
ATTACK = "[data-job=attack]"
BOX = "#textchat-input textarea"


@pytest.fixture(scope="module")
def extension(tmp_path_factory):
    return build.build_extension(tmp_path_factory.mktemp("extension"))


@pytest.fixture
def table(playwright, extension, tmp_path):
    with open_table(playwright, extension, tmp_path / "profile") as opened:
        yield opened
        assert opened.faults == []


def ask(panel, method, **argument):
    call = "([method, argument]) => toubanTabletop[method](argument).catch((failure) => failure)"
    return panel.evaluate(call, [method, argument])


def wait_for_link(panel, editor):
    """Wait until the panel's requests reach that tab, which is known by a row in its tracker."""
    mark = uuid4().hex
    editor.evaluate(
        "(custom) => Campaign.save({turnorder: JSON.stringify([{id: -1, custom}])})", mark
    )
    until(lambda: mark in str(ask(panel, "turnOrder")))


def attack(panel, editor):
    wait_for_link(panel, editor)
    panel.click(ATTACK)
    catch_up(panel, editor)
    expect(panel.locator("#notices")).to_contain_text("Sent to Roll20.")


def test_it_asks_for_the_editor_alone(extension):
    manifest = json.loads((extension / "manifest.json").read_text("utf-8"))
    matches = {each for script in manifest["content_scripts"] for each in script["matches"]}
    assert all(each.startswith(EDITOR.rstrip("/")) for each in matches)
    assert set(manifest["permissions"]) == {"sidePanel", "unlimitedStorage"}
    assert not {"host_permissions", "externally_connectable", "web_accessible_resources"} & {
        *manifest
    }


def test_the_side_panel_opens_and_links(table):
    table.editor()
    page = table.panel("#/about")
    page.evaluate(
        """async () => {
            const { id } = await chrome.windows.getCurrent();
            addEventListener("click", () => chrome.sidePanel.open({ windowId: id }));
        }"""
    )
    page.click("h1")
    linked = """() => chrome.extension.getViews()
        .some((view) => view !== window && view.document.querySelector("#tabletop.good"))"""
    until(lambda: page.evaluate(linked))
    assert page.evaluate("chrome.sidePanel.getPanelBehavior()")["openPanelOnActionClick"]


def test_a_round_takes_the_gm_ten_presses_at_most_and_no_paste(table):
    editor = table.editor()
    gm = a_round(lambda *at: Hands(PanelSurface(table.linked(*at), editor)), linked=True)
    assert gm.presses <= 10
    assert gm.pastes == 0


def test_each_click_sends_once_whatever_happens_to_roll20(table):
    editor = table.editor()
    panel = table.linked("#/d2/example")
    macro = panel.text_content(f"{ATTACK} + pre")
    editor.fill(BOX, "half a thought")
    editor.select_option("#speakingas", "character|-ogre")
    panel.dblclick(ATTACK)
    expect(editor.locator(".message.you .by")).to_have_text("Ann (GM):")
    assert (editor.input_value(BOX), editor.input_value("#speakingas")) == (
        "half a thought",
        "character|-ogre",
    )
    editor.evaluate("drawSidebar()")
    attack(panel, editor)
    editor.reload()
    attack(panel, loaded(editor))
    twin = table.editor()
    attack(panel, twin)
    twin.close()
    editor.evaluate("popOut()")
    panel.bring_to_front()
    attack(panel, editor)
    assert said(editor) == [macro] * 5

    # Another game is linked only once it is brought into view.
    other = table.editor("?game=2")
    attack(panel, other)
    editor.bring_to_front()
    wait_for_link(panel, editor)
    panel.bring_to_front()
    editor.evaluate("popped.close()")
    editor.wait_for_function("popped.closed")
    panel.click(ATTACK)
    expect(panel.locator("#notices")).to_contain_text("It is copied")
    editor.close()
    expect(panel.locator("#tabletop")).to_have_text("Not linked")
    assert said(other) == [macro]


def test_a_report_is_whispered_only_to_a_name_like_no_other(table):
    editor = table.editor()
    panel = table.linked("#/kq/table/example")
    panel.click("#tab-reports")
    panel.select_option("[name=account]", label="Bo")
    panel.click("#whisper-one")
    expect(panel.locator("#notices")).to_contain_text("Whispered to")
    (whisper,) = said(editor)
    assert whisper.startswith('/w "Bo" &{template:default} ') and "\n" not in whisper

    refused = {"cause": "ambiguous"}
    assert ask(panel, "send", text="one\ntwo", to="-bo") == refused
    for rival in ("bo", "Bo Peep", "Bob", "B"):
        editor.evaluate("(name) => Campaign.players.get('-cy').save({displayname: name})", rival)
        assert ask(panel, "send", text="psst", to="-bo") == refused
    for name in ("Lin", "GM", 'Cy" x'):
        editor.evaluate("(name) => Campaign.players.get('-cy').save({displayname: name})", name)
        assert ask(panel, "send", text="psst", to="-cy") == refused
    assert said(editor) == [whisper]


def test_only_the_gms_new_cards_change_a_sheet(table):
    gm = Tab("#/d2/table/bench", saved(d2_encounter.KIND, FIGHT)).act("open", who=LIN.id)

    def card(left):
        return gm.act("play.hp", value=left).act("log.post").host.clipboard

    editor = table.editor("?as=-bo")
    say(editor, "-gm", card(11))
    panel = table.linked("#/d2/sheet/bench", saved(d2_character.KIND, LIN.character))
    hp = panel.locator("[data-hp]").first

    def stays(left):
        catch_up(panel, editor)
        expect(hp).to_have_attribute("data-hp", str(left))

    # Old chat, both on the page and arriving as Roll20 loads
    elsewhere = table.context.new_page()
    elsewhere.goto("https://app.roll20.net/campaigns/")

    def while_away(text, **options):
        editor.goto("about:blank")
        expect(panel.locator("#tabletop")).to_have_text("Not linked")
        say(elsewhere, "-gm", text, **options)
        editor.goto(f"{EDITOR}?as=-bo")

    stays(LIN.character.hp)
    while_away(card(12), time=1_600_000_000_000)
    loaded(editor)
    stays(LIN.character.hp)

    say(editor, "-gm", card(50))
    expect(hp).to_have_attribute("data-hp", "50")
    editor.evaluate("drawSidebar()")
    say(editor, "-gm", card(49))
    expect(hp).to_have_attribute("data-hp", "49")

    rename = "(name) => Campaign.players.get('-cy').save({ displayname: name })"
    for name in ("Ann (GM)", "Ann", "Cy"):
        editor.evaluate(rename, name)
        say(editor, "-cy", card(1))
    editor.evaluate("Campaign.characters.models.push(model('-x', { name: 'Bo (GM)' }))")
    say(editor, "-bo", card(2))
    say(editor, "-cy", card(3), character="Cy (GM)")
    stays(49)

    # What the GM says while this tab is away is still news.
    while_away(card(40))
    expect(hp).to_have_attribute("data-hp", "40")


def test_tokens_bars_and_the_tracker(table):
    editor = table.editor()
    panel = table.linked("#/link")
    panel.click("#test-link")
    expect(panel.locator("[data-works=true]")).to_have_count(6)
    assert (said(editor), editor.evaluate("Campaign.get('turnorder')")) == ([], "")

    def places():
        keys = ("name", "x", "y", "width", "height", "hidden", "bar")
        return [tuple(token[key] for key in keys) for token in ask(panel, "tokens")]

    assert places() == [
        ("Lin Shuang", 1, 2, 1, 1, False, 97),
        ("Ogre", 3, 1, 2, 2, False, 150),
        ("Lurker", 0, 0, 1, 1, True, None),
    ]
    ask(panel, "setBar", token="-ogre", value=120, most=150)
    editor.evaluate("map.save({ snapping_increment: 0.5 })")
    assert places()[1] == ("Ogre", 6, 2, 4, 4, False, 120)
    turns = [
        {"token": "-ogre", "name": "Ogre", "value": 18},
        {"token": "", "name": "Tide", "value": None},
    ]
    ask(panel, "setTurnOrder", turns=turns)
    assert ask(panel, "turnOrder") == turns

    editor.evaluate("delete map.thegraphics")
    panel.click("#test-link")
    expect(panel.locator("[data-ability=tokens]")).to_contain_text("Does not work")
    expect(panel.locator("[data-ability=send]")).to_contain_text("Works")

    editor.goto(f"{EDITOR}?as=-bo")
    expect(panel.locator("#link-state")).to_contain_text("as a player")
    assert places() == [("Lin Shuang", 1, 2, 1, 1, False, 97), ("", 3, 1, 2, 2, False, None)]
    editor.evaluate("map.save({ dynamic_lighting_enabled: true })")
    assert len(places()) == 1
    assert ask(panel, "setBar", token="-ogre", value=1, most=1) == {"cause": "refused"}


def test_workbooks_and_live_rooms_work_in_the_panel(table, built_page, tmp_path):
    panel = table.panel("#/data")
    panel.set_input_files("#import input[type=file]", CAMPAIGN)
    panel.click("#apply")
    expect(panel.locator("main")).to_contain_text("灰狼")
    with Served(built_page, tmp_path) as served:
        panel.goto(f"{table.url}#/d2/table/example")
        panel.click("[data-job=open-room]")
        panel.fill("[name=relay]", served.relay)
        panel.click("form [data-job=open-room]")
        panel.wait_for_selector("html[data-link=live]", state="attached")
        panel.close()


def test_the_table_follows_roll20s_tokens(table):
    editor, panel = table.editor(), table.panel("#/d2/table/example")
    for switch in ("places", "bars", "tracker"):
        panel.check(f"#tokens-{switch}")
    editor.wait_for_function("Campaign.get('turnorder')")
    pieces = "Campaign.activePage().thegraphics"
    bars = f"{pieces}.models.slice(0, 2).map((each) => each.get('bar1_value'))"
    until(lambda: editor.evaluate(bars) == [str(LIN.character.hp), 150])
    editor.evaluate(f"{pieces}.get('-lin').save({{top: 175 + 2 * 70}})")
    expect(panel.locator("#log")).to_contain_text("Lin Shuang moves 2 m.")
