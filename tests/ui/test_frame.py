import sys

import pytest

from touban.ui.d2.sheet.screen import SheetScreen


@pytest.mark.parametrize(
    ("browser", "shown"),
    [
        (["zh-TW", "en"], "zh-Hant"),
        (["zh-HK"], "zh-Hant"),
        (["zh-Hans-HK"], "zh-Hans"),
        (["ja", "zh"], "zh-Hans"),
        (["en-GB", "zh-TW"], "en"),
        (["fr"], "en"),
    ],
)
def test_the_language_follows_the_browser(open_tab, browser, shown):
    assert open_tab("#/", languages=browser).one("#language [selected]")["value"] == shown


def test_the_switch_outranks_the_address_and_is_remembered(open_tab):
    tab = open_tab("#/d2?lang=zh-Hans").change("#language", "zh-Hant")
    assert tab.host.address == "#/d2"
    assert "擒抱判定" in tab.reload().text("#toolbar")


@pytest.mark.parametrize(
    ("address", "says"), [("#/d2?lang=fr", "lang: "), ("#/d3", "no page"), ("#/d2/*/*", "no page")]
)
def test_a_bad_address_says_why(open_tab, address, says):
    tab = open_tab(address)
    assert says in tab.alert
    assert not tab.visit("#/d2").alert


def test_the_platform_is_picked_once(open_tab):
    tab = open_tab("#/").change("#platform", "foundry").reload().visit("#/d2/roll?dice=3")
    assert tab.one("[data-macro]")["data-macro"] == "foundry"


def test_gm_only_is_on_for_kq_until_switched_off(open_tab):
    tab = open_tab("#/d2/roll?dice=3")
    assert not tab.text("[data-macro=roll20]").startswith("/w gm")
    assert tab.change("#private", "on").text("[data-macro=roll20]").startswith("/w gm")
    tab.change("#private", "").visit("#/kq")
    assert tab.one("#private").has_attr("checked")


def test_undo_is_named_and_survives_a_reload(open_tab):
    tab = open_tab("#/d2/example")
    full = tab.one("#hp")["value"]
    tab = tab.change("#hp", "7").reload()
    assert tab.one("#undo")["aria-label"].startswith("Undo: ")
    assert tab.click("#undo").one("#hp")["value"] == full
    assert tab.reload().click("#redo").one("#hp")["value"] == "7"


def test_unexported_changes_show_until_one_click_saves_them(open_tab):
    tab = open_tab("#/d2/example")
    assert not tab.all("#unexported")
    tab.change("[name=name]", "阿傑").click("#unexported")
    assert "阿傑".encode() in tab.host.downloads[0][1]
    # The browser may have blocked it, until the user has once said that it did not.
    assert tab.all("#unexported")
    assert not tab.click("[data-do='frame.confirm_download']").all("#unexported")
    assert not tab.change("[name=name]", "Mei").click("#unexported").all("#unexported")


def test_a_sheet_deleted_in_another_tab_says_so_before_any_edit(open_tab):
    tab = open_tab("#/d2").act("new")
    sheet = tab.app.screen.document.id
    other = open_tab("#/d2", tab.storage).act("delete", id=sheet)
    tab.app.library.refresh()
    assert "deleted in another tab" in tab.redraw().alert
    other.act("restore", value=sheet)
    tab.app.library.refresh()
    assert not tab.redraw().alert


def test_a_change_that_cannot_be_shown_is_taken_back(open_tab, monkeypatch):
    reported = []
    monkeypatch.setattr(sys, "excepthook", lambda kind, *_: reported.append(kind))
    monkeypatch.setattr(SheetScreen, "title", lambda self: str(1 / (self.document.value.hp - 7)))
    tab = open_tab("#/d2/example").change("#hp", "50").change("#hp", "7")
    assert "ZeroDivisionError" in tab.alert
    assert reported == [ZeroDivisionError]
    assert tab.one("#hp")["value"] == tab.reload().one("#hp")["value"] == "50"
