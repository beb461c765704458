"""The built module in a stand-in for Foundry, which request routing serves."""

import io
import json
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from sitebuild.editions import module_files
from tests.browsers import wait_until_ready

SERVER = "http://localhost:30000"
STAND_IN = Path(__file__).parent / "foundry"
# Version 14 serves a module's HTML as plain text.
TYPES = {"js": "text/javascript", "json": "application/json", "html": "text/plain"}
TOKENS = [
    {"id": "lin", "name": "Lin Shuang", "x": 8, "y": 4, "owner": "Ann", "displayName": 50},
    {"id": "goblin", "name": "Goblin (1)", "x": 9, "y": 4},
    {"id": "ogre", "name": "Ogre", "x": 11, "y": 5, "width": 3, "height": 3, "hidden": True},
]
# The adapter alone, in Foundry's page. A failure comes back as its cause.
CONNECT = """async () => {
  const adapter = (await import("/modules/touban/adapter.js")).connect();
  window.heard = [];
  adapter.listen((news) => heard.push(...(news.messages ?? [])));
  window.ask = (method, request) => adapter[method](request)
    .catch((error) => error.cause ?? `${error}`);
}"""


@pytest.fixture(scope="module")
def module(built_page):
    """What Foundry would install: the zip's files."""
    built = module_files(built_page.read_bytes())
    with ZipFile(io.BytesIO(built["touban.zip"])) as zipped:
        files = {name: zipped.read(name) for name in zipped.namelist()}
    assert json.loads(files["module.json"]) == json.loads(built["module.json"])
    return files


@pytest.fixture
def join(context, module):
    faults = []

    def answer(route):
        path = urlsplit(route.request.url).path
        name = path.removeprefix("/modules/touban/")
        if not route.request.url.startswith(SERVER):
            faults.append(route.request.url)
            route.abort()
        elif name in module:
            route.fulfill(body=module[name], content_type=TYPES[name.rpartition(".")[2]])
        else:
            route.fulfill(path=STAND_IN / ("game.html" if path == "/game" else path[1:]))

    def joined(user="GM", version=13):
        page = context.new_page()
        page.goto(f"{SERVER}/game?user={user}&version={version}")
        page.wait_for_selector(".touban-open")
        page.evaluate("(tokens) => viewScene(tokens)", TOKENS)
        page.evaluate(CONNECT)
        return page

    context.route(lambda url: url.startswith("http"), answer)
    context.on("weberror", lambda event: faults.append(str(event.error)))
    context.on("console", lambda said: said.type == "error" and faults.append(said.text))
    yield joined
    assert faults == []


def open_window(page, button="[data-tool=touban]"):
    page.click(button)
    page.wait_for_function("document.querySelector('#touban iframe')?.contentWindow.boot")
    return wait_until_ready(page.query_selector("#touban iframe").content_frame())


def ask(page, method, **request):
    return page.evaluate("(given) => ask(...given)", [method, request])


def test_the_window_keeps_out_of_foundrys_history_and_outlives_closing(join):
    page = join(version=14)
    entries, address = page.evaluate("history.length"), page.url
    touban = open_window(page, ".touban-open")
    expect(touban.locator("#bring-saves")).to_be_visible()
    touban.click("a[href='#/d2/grapple']")
    touban.select_option("[name=grappler_token]", "lin")
    touban.select_option("[name=target_token]", "ogre")
    expect(touban.locator("[data-verdict]")).to_have_attribute("data-verdict", "fails")

    page.click("#touban [data-action=close]")
    expect(page.locator("#touban")).to_be_hidden()
    page.click("[data-tool=touban]")
    expect(touban.locator("[data-verdict=fails]")).to_be_visible()

    # Popping a window out moves its frame, which empties it.
    page.evaluate("document.body.prepend(document.querySelector('#touban'))")
    moved = page.frame_locator("#touban iframe")
    expect(moved.locator("[data-verdict=fails]")).to_be_visible(timeout=60_000)
    assert (page.evaluate("history.length"), page.url) == (entries, address)


def test_the_gms_table_hears_a_players_attack_and_follows_the_scene(join):
    gm, ann = join(), join("Ann")
    table, sheet = open_window(gm), open_window(ann)
    table.click("a[href='#/d2/table/example']")
    sheet.click("a[href='#/d2/example']")
    for switch in ("places", "bars", "tracker"):
        table.check(f"#tokens-{switch}")
    gm.wait_for_function("game.combat?.turns.length === 7 && game.combat.turn === 0")
    health = "[...canvas.scene.tokens].map((token) => token.actor.system.health.value).join()"
    gm.wait_for_function(f"{health} === '{sheet.get_attribute('[data-hp]', 'data-hp')},10,10'")

    gm.evaluate("canvas.scene.tokens.get('lin').drag(0, 1)")
    expect(table.locator("#log")).to_contain_text("Lin Shuang moves 1 m.")

    sheet.click("[data-job=attack]")
    expect(table.locator("[id='total-hit.c1']")).to_have_value("48")
    table.click("#go-on")
    gm.wait_for_function("game.combat.turn > 0")
    ann.wait_for_function("heard.length === 2")
    result = ann.evaluate("heard[1]")
    assert result["fromGm"]
    assert "Goblin 1" in result["text"]
    assert "Ogre" not in result["text"]
    expect(sheet.locator("#notices")).to_contain_text("From the GM")


@pytest.mark.parametrize("version", [13, 14])
def test_a_roll_is_heard_only_by_those_whom_the_mode_lets_read_it(join, version):
    pages = {user: join(user, version) for user in ("GM", "Ann", "Bo")}
    readers = {
        ("public", ""): {"GM", "Ann", "Bo"},
        ("public", "/w gm "): {"GM", "Ann"},
        ("gm", ""): {"GM", "Ann"},
        ("blind", ""): {"GM"},
        ("blind", "/w gm "): {"GM"},
        ("self", "/w gm "): {"Ann"},
    }
    for count, ((mode, start), expected) in enumerate(readers.items(), 1):
        pages["Ann"].evaluate("(mode) => game.mode = mode", mode)
        assert ask(pages["Ann"], "send", text=f"{start}<b>A\nHit ‹hit 3d2› [[3d2]]") is None
        for user, page in pages.items():
            page.wait_for_function("(count) => game.messages.length === count", arg=count)
            heard = [
                (each["text"], each["fromGm"], each["own"], each["whispered"])
                for each in page.evaluate("heard.splice(0)")
            ]
            message = ("Ann:\n<b>A\nHit ‹hit 3d2› 6", False, user == "Ann", len(expected) < 3)
            assert heard == [message] * (user in expected), (mode, start, user)


def test_who_is_the_gm_and_what_a_player_sees_come_from_foundry(join):
    gm, ann = join(), join("Ann")
    ann.evaluate("void ChatMessage.create({content: 'a', speaker: {alias: 'GM'}})")
    gm.evaluate("void ChatMessage.create({content: 'b', author: 'Bo'})")
    ask(gm, "send", text="c")
    ann.wait_for_function("heard.length === 3")
    assert [each["fromGm"] for each in ann.evaluate("heard")] == [False, False, True]

    for account in ("Bo", "Ann"):
        ask(gm, "send", text=f"for {account} [[1d2]]", to=account)
    ann.wait_for_function("heard.length === 4")
    assert ann.evaluate("heard[3].text").endswith("for Ann [[1d2]]")
    assert ask(gm, "send", text="d", to="Nobody") == "missing"

    seen = [(each["name"], each["x"], each["y"], each["bar"]) for each in ask(ann, "tokens")]
    assert seen == [("Lin Shuang", 8, 4, 10), ("", 9, 4, None)]
    assert ask(ann, "setBar", token="lin", value=1, most=2) == "refused"
    assert ask(ann, "setTurnOrder", turns=[]) == "refused"


def test_the_tracker_is_replaced_and_each_failure_has_its_cause(join):
    gm = join()
    lin, ogre = ({"token": "lin", "name": "Lin Shuang"}, {"token": "ogre", "name": "Ogre"})
    first = [lin | {"value": 30}, ogre | {"value": 9}]
    second = [{"token": "", "name": "Trap", "value": 5}, lin | {"value": 20}]
    gm.evaluate(
        "(all) => Promise.all(all.map((turns) => ask('setTurnOrder', {turns})))", [first] * 2
    )
    assert gm.evaluate("game.combat.turns.map((row) => row.hidden)") == [False, True]
    ask(gm, "setTurnOrder", turns=second)
    assert ask(gm, "turnOrder") == second

    abilities = ["send", "hear", "tokens", "setBar", "turnOrder", "setTurnOrder"]
    assert [ask(gm, "check", ability=each) for each in abilities] == [None] * 6
    gm.evaluate("for (const token of canvas.scene.tokens) token.bar1 = null")
    assert ask(gm, "check", ability="setBar") == "missing"
    gm.evaluate("canvas.scene = null; game.socket.connected = false")
    assert (ask(gm, "tokens"), ask(gm, "send", text="a")) == ("missing", "absent")
    assert gm.evaluate("game.messages") == []
