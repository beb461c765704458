"""Ctrl+V and shortcuts, with the real clipboard and keyboard, on the example fight."""

from playwright.sync_api import expect

from tests.bench.effort import PageSurface

MISS = "Lin Shuang · Longsword\nHit\t‹hit 24d2› 24\nGoblin 1\nEvasion\t‹evasion 18d2› 30\n"
DEFENCE = "Lin Shuang\nEvasion\t‹evasion 20d2› 40\n"


def test_a_paste_reaches_the_screen_unless_it_is_for_a_box(app):
    page = app.open("#/d2/table/example")
    paste = PageSurface(page).paste
    page.fill("#fight-bar [name=name]", "")
    paste("The bridge at midnight")
    page.keyboard.press("r")
    page.keyboard.press("Enter")
    expect(page.locator("#fight-bar [name=name]")).to_have_value("The bridge at midnightr")
    expect(page.locator("#apply")).to_have_count(0)

    page.click(".resolver [data-waiting]")
    paste(MISS)
    expect(page.locator(".preview [data-headline]")).to_have_text("Miss")
    page.click("#drawer-spend")
    page.keyboard.down("Enter")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.locator("#turn b")).to_have_text("Goblin 1")
    assert "{{name=Miss}}" in app.clipboard(page)

    page.click("#pasted-chat")
    paste(DEFENCE)
    page.keyboard.press("Enter")
    expect(page.locator("#turn b")).to_have_text("Goblin archer")


def test_enter_stays_with_a_control_that_was_tabbed_to(app):
    page = app.open("#/d2/table/example")
    page.keyboard.press("r")
    page.click("#drawer-spend")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#drawer-aim")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("#apply")).to_have_count(1)
