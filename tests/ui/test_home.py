"""The first screen, the menu, and the examples' language."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("listing", "opens_at", "kind"),
    [
        ("d2/table", ("d2", "table"), "d2_encounter"),
        ("d2", ("d2", "sheet"), "d2_character"),
        ("kq/table", ("kq", "table"), "kq_game"),
    ],
)
def test_one_click_starts_something_and_one_more_continues_it(open_tab, listing, opens_at, kind):
    tab = open_tab("#/")
    assert not tab.all("#continue")
    tab.click(f"#start [data-value='{listing}']")
    (entry,) = tab.app.library.entries(kind)
    assert tab.app.address.path == (*opens_at, entry.id)
    address = str(tab.app.address)
    assert tab.visit("#/").one("#continue a")["href"] == address
    assert tab.text("#continue b") != tab.text("#continue small")


def test_the_latest_saves_come_first_and_deleted_ones_not_at_all(open_tab):
    tab = open_tab("#/")
    for n in range(8):
        tab.app.library.shelf.clock = lambda n=n: 2e9 + n
        tab.visit("#/d2").act("new").change("[name=name]", f"Hero {n}")
    tab.app.library.delete("d2_character", tab.app.screen.document.id)
    names = [each.text for each in tab.visit("#/").all("#continue b")]
    assert names == [f"Hero {n}" for n in (6, 5, 4, 3, 2, 1)]


def test_the_first_screen_imports_no_game():
    code = "import sys, touban.ui.home, touban.ui.live.visiting; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "touban.ui.home" in modules
    assert not [each for each in modules if each.startswith(("touban.d2", "touban.kq"))]


def test_the_menu_closes_on_another_screen(open_tab):
    tab = open_tab("#/d2").click("#menu")
    assert tab.all(".top.open")
    assert not tab.visit("#/kq").all(".top.open")


@pytest.mark.parametrize(
    ("address", "english", "chinese"),
    [
        ("#/d2/example", "Longsword", "長劍"),
        ("#/d2/table/example", "Goblin", "哥布林"),
        ("#/kq/example", "Lin Yue", "林月"),
        ("#/kq/table/example", "Armoury", "軍械庫"),
        ("#/macros/d2/example", "Lin Shuang", "林霜"),
    ],
)
def test_an_example_follows_the_language(open_tab, address, english, chinese):
    tab = open_tab(address)
    assert english in tab.text()
    shown = tab.change("#language", "zh-Hant").text()
    assert chinese in shown
    assert english not in shown
    assert english in tab.visit("#/?lang=en").visit(address).text()


def test_an_edited_example_keeps_its_words(open_tab):
    tab = open_tab("#/d2/example").change("#hp", "50").change("#language", "zh-Hant")
    assert "Longsword" in tab.text()
    assert tab.one("#hp")["value"] == "50"
