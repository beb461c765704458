"""The shared resolver, driven through a fall of 30 m on the d2 sheet: 18d2 damage."""

import pytest


@pytest.fixture
def falling(open_tab):
    return fall(open_tab("#/d2/example").change("#hp", "100"), 30)


def fall(tab, metres):
    return tab.act("play.fall", metres=metres, kilograms="")


def chat_line(tab, total):
    """What Roll20 shows for the waiting roll's macro."""
    macro = tab.text(".resolver [data-macro=roll20]")
    before, _, after = macro.partition("[[")
    shown = f"{before}{total}{after.partition(']]')[2]}".removeprefix("&{template:default}")
    return shown.replace("{{", "\n").replace("}}", "").replace("=", "\t")


def test_a_typed_total_is_previewed_and_only_then_applied(falling):
    falling.change("[data-waiting]", "２７")
    assert "27" in falling.text(".preview")
    assert falling.one("#hp")["value"] == "100"
    assert falling.click("#apply").one("#hp")["value"] == "73"


def test_an_impossible_total_is_caught(falling):
    assert "18 to 36" in falling.change("[data-waiting]", "37").alert
    assert not falling.all("#apply")


def test_local_dice_fill_what_is_left(falling):
    total = int(falling.click("#roll-rest").one(".steps input")["value"])
    assert 18 <= total <= 36
    assert falling.click("#apply").one("#hp")["value"] == str(100 - total)


def test_pasted_chat_fills_the_box_once(falling):
    chat = chat_line(falling, 27)
    falling.change("#pasted-chat", chat).click("#apply")
    again = fall(falling.reload(), 30).change("#pasted-chat", chat)
    assert again.all(".found.warn") and not again.all("#apply")
    assert again.click(".found button").click("#apply").one("#hp")["value"] == "46"


def test_a_roll_made_with_a_stale_pool_is_not_filled_in(falling):
    chat = chat_line(falling, 27)
    fall(falling, 40).change("#pasted-chat", chat)
    assert "18d2" in falling.text(".found.warn")
    assert not falling.all("#apply")


def test_chat_without_our_rolls_says_so(falling):
    assert "no roll" in falling.change("#pasted-chat", "GM: 27").alert


def test_a_typed_total_survives_a_reload_and_back(falling):
    falling.change("[data-waiting]", "27")
    tab = falling.reload().visit("#/d2/rules").visit("#/d2/example")
    assert tab.click("#apply").one("#hp")["value"] == "73"
    assert not tab.reload().all(".resolver")


def test_work_begun_on_a_save_that_has_since_changed_is_dropped(falling, open_tab):
    falling.change("[data-waiting]", "27")
    open_tab("#/d2/example", falling.storage).change("#hp", "50")
    assert not falling.reload().all(".resolver")
