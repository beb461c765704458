import json
import re

import pytest
from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.fight.state import Combatant, Encounter
from touban.d2.settings import Settings
from touban.d2.stats import Stats
from touban.macros.platforms import PLATFORMS
from touban.saves.kinds import d2_character, d2_encounter
from touban.text import msg
from touban.ui.d2.saved import open_settings

PACKS = ["#/macros/d2/example", "#/macros/d2/table/example", "#/macros/kq/example"]


def choose(tab, platform):
    return tab.click(f"main [data-do='frame.platform'][data-value={platform}]")


def macros(tab):
    return {row.b.get_text(): row.pre.get_text() for row in tab.all(".bridge-macros li:has(pre)")}


def download(tab, selector):
    name, content = tab.click(selector).host.downloads[-1]
    return name, content.decode()


@pytest.mark.parametrize("address", PACKS)
@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_each_example_pack_is_linked_and_has_every_platform(open_tab, address, language):
    assert open_tab("#/macros").all(f"a[href='{address}']")
    tab = open_tab(f"{address}?lang={language}")
    for platform in PLATFORMS:
        shown = macros(choose(tab, platform))
        assert len(shown) == len(tab.all(f"[data-macro={platform}]")) >= 9
        _, text = download(tab, "[data-do=text_file]")
        assert all(macro in text for macro in shown.values())


def test_the_two_kinds_of_macro(open_tab):
    tab = open_tab(PACKS[0])
    assert "?{Advantage|" in macros(tab)["Attack: Longsword"]
    now = macros(tab.click("[data-do=kind][data-value=now]"))["Attack: Longsword"]
    assert "?{" not in now
    assert all(f"[[{count}d2" in now for count in (24, 22 + 15, 20))


def test_kq_macros_are_whispered_unless_the_player_says_otherwise(open_tab):
    tab = open_tab(PACKS[2])
    assert all(macro.startswith("/w gm ") for macro in macros(tab).values())
    assert not macros(tab.change("#private", ""))["Attack"].startswith("/w")


def test_a_fight_shows_one_combatant_and_downloads_all_under_their_own_names(open_tab):
    tab = open_tab()
    goblin = Character("Gob lin", stats=Stats(precision=7))
    twins = (Combatant(1, goblin), Combatant(2, replace(goblin, stats=Stats(precision=9))))
    fight = tab.app.library.create(d2_encounter.KIND, Encounter(combatants=twins, next_id=3))
    tab.visit(f"#/macros/d2/table/{fight.id}").click("[data-do=kind][data-value=now]")
    assert "[[7d2" in macros(tab)["Hit"]
    assert "[[9d2" in macros(tab.change("[name=owner]", "1"))["Hit"]
    name, mod = download(tab, "[data-do=mod]")
    assert name.endswith(".js")
    assert '"name":"Gob-lin-Hit"' in mod
    assert '"name":"Gob-lin-Hit-2"' in mod


def test_an_empty_fight_says_what_to_do(open_tab):
    tab = open_tab()
    fight = tab.app.library.create(d2_encounter.KIND, Encounter())
    assert "Add someone" in tab.visit(f"#/macros/d2/table/{fight.id}").text()


def test_a_missing_character_is_an_alert(open_tab):
    assert open_tab("#/macros/d2/nobody").alert


def test_a_name_stays_text_and_a_pool_too_large_to_ask_about_says_so(open_tab):
    tab = open_tab()
    giant = Character("<img src=x>", stats=Stats(precision=900))
    tab.app.library.create(d2_character.KIND, giant)
    tab.visit(tab.visit("#/macros").one("main li a")["href"])
    assert (tab.text("h1"), tab.all("main img")) == ("Macro pack: <img src=x>", [])
    assert "at most 499 dice" in tab.text()


def test_foundry_files_hold_the_macros_shown(open_tab):
    tab = choose(open_tab(PACKS[0]), "foundry")
    one = json.loads(download(tab, "[data-do=document]")[1])
    assert (one["type"], one["command"]) == ("script", macros(tab)["Attack: Longsword"])
    tab.click("[data-do=kind][data-value=now]")
    assert json.loads(download(tab, "[data-do=document]")[1])["type"] == "chat"
    installer = json.loads(download(tab, "[data-do=installer]")[1])
    assert json.dumps(macros(tab)["Hit"], ensure_ascii=False) in installer["command"]


def test_the_tools_download_as_shown_and_follow_the_settings(open_tab):
    tab = open_tab("#/macros")
    mod = download(tab, "[data-tool=mod] [data-do=download]")[1]
    assert mod == tab.one("[data-tool=mod] pre").get_text()
    for tool in choose(tab, "foundry").all("[data-tool]"):
        document = json.loads(download(tab, f"[data-value={tool['data-tool']}]")[1])
        assert (document["type"], document["command"]) == ("script", tool.pre.get_text())
    assert "×1.25" in tab.text("[data-tool=d2_attack] pre")
    open_settings(tab.app).commit(Settings(speed_bonus_percent=150), msg("Settings"))
    assert "×1.5" in tab.redraw().text("[data-tool=d2_attack] pre")
    assert choose(tab, "sealdice").all("main a[href='#/d2/grapple']")


def is_private(script):
    return json.loads(re.search(r"^  private: (\w+),", script, re.M)[1])


@pytest.mark.parametrize(("d2", "kq"), [(True, False), (False, True)])
def test_every_output_obeys_its_own_games_one_choice(open_tab, d2, kq):
    tab = open_tab("#/macros")
    assert not tab.all("#private")
    tab.change("#private-d2", "on" * d2).change("#private-kq", "on" * kq)
    assert is_private(tab.one("[data-tool=mod] pre").get_text()) == d2
    assert tab.text("[data-tool=plain] pre").startswith("/w gm") == d2
    for address, private in zip([*PACKS, "#/MACROS/KQ/example"], (d2, d2, kq, kq), strict=True):
        assert tab.visit(address).one("#private").has_attr("checked") == private
        assert {macro.startswith("/w gm") for macro in macros(tab).values()} == {private}
        assert is_private(download(tab, "[data-do=mod]")[1]) == d2
    tools = choose(tab.visit("#/macros"), "foundry").all("[data-tool]")
    scripts = {tool["data-tool"]: is_private(tool.pre.get_text()) for tool in tools}
    assert scripts == {"grapple": d2, "d2_attack": d2, "kq_attack": kq}


@pytest.mark.parametrize("bot", ["sealdice", "onedice", "bcdice", "hktrpg"])
def test_no_hidden_bot_line_says_what_it_is_for(open_tab, bot):
    tab = choose(open_tab("#/macros").change("#private-d2", "on"), bot)
    for address in [*PACKS, "#/d2/example", "#/kq/example"]:
        shown = tab.visit(address).all(f"[data-macro={bot}]")
        assert shown
        for line in "\n".join(each.get_text() for each in shown).splitlines():
            assert re.search(r" “GM only( · read the \w+ total)?” ‹x[0-9a-f]{8} [^›]+›$", line)


@pytest.mark.parametrize("address", [*PACKS, "#/macros", "#/d2/example", "#/kq/example"])
def test_each_macro_is_kept_from_translation_and_copied_as_shown(open_tab, address):
    tab = open_tab(address)
    shown = tab.all("[data-macro]")
    assert {each["translate"] for each in shown} == {"no"}
    for each in shown[:3]:
        button = each.parent.select_one("[data-copy]") or each.find_previous_sibling("button")
        assert tab.send(button, {}).host.clipboard == each.get_text()


@pytest.mark.parametrize("address", [*PACKS, "#/d2/example", "#/kq/example"])
def test_a_character_copies_as_a_ccfolia_piece(open_tab, address):
    tab = choose(open_tab("#/macros"), "bcdice").visit(address).click("[data-do=piece]")
    piece = json.loads(tab.host.clipboard)["data"]
    assert piece["status"][0]["label"] == "HP"
    assert piece["secret"] == ("kq" in address)


@pytest.mark.parametrize("address", PACKS)
def test_every_row_of_a_pack_says_what_it_rolls(open_tab, address):
    rows = open_tab(address).all(".bridge-macros li")
    assert rows and all(re.search(r"\dd\d", row.p.get_text()) for row in rows)
    assert all(row.pre.has_attr("hidden") for row in rows)


def test_the_example_of_a_tag_is_in_the_pages_language(open_tab):
    assert "‹命中 24d2›" in open_tab("#/macros?lang=zh-Hant").text("main")
