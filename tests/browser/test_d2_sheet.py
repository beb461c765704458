"""A player's first session with the d2 screens, on the built file."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

from tests.browsers import CLEAR
from touban.text import LANGUAGES

HOSTILE_NAME = '<py-script>print("x")</py-script> 阿傑 "鐵拳" <img src=x>'


def enter(page, selector, text):
    page.fill(selector, text)
    page.press(selector, "Enter")


def pool(page, check):
    return page.locator(f"[data-roll={check}] .big")


def test_make_a_character_spend_copy_and_reload(app):
    page = app.open("#/d2")
    page.get_by_role("button", name="New character").click()
    expect(page.locator("[name=name]")).to_be_focused()
    page.keyboard.insert_text(HOSTILE_NAME)
    page.fill("[name='stats.magic']", "１５")
    page.get_by_role("button", name="Spend Magic: one more").click(click_count=3)
    expect(pool(page, "magic_damage")).to_have_text("18d2")

    page.click("[data-fold=pools]")
    macro = page.locator("[data-roll=magic_damage] [data-macro=roll20]").text_content()
    page.get_by_role("button", name="Copy: Magic damage").dblclick()
    assert "[[18d2" in macro
    assert app.clipboard(page) == macro
    expect(page.locator("#left-magic")).to_have_value("12")
    app.reload(page)
    expect(page.locator("#left-magic")).to_have_value("12")
    expect(pool(page, "magic_damage")).to_have_text("15d2")
    page.get_by_role("link", name="Characters").click()
    expect(page.get_by_role("link", name=HOSTILE_NAME)).to_be_visible()
    expect(page.locator("#app py-script, #app img")).to_have_count(0)


def test_an_exported_character_imports_into_an_empty_browser(app, tmp_path):
    page = app.open("#/d2/example")
    enter(page, "[name=name]", "林霜")
    enter(page, "#amount", "20")
    with page.expect_download() as download:
        page.get_by_role("button", name="Export").click()
    download.value.save_as(tmp_path / "saved.json")

    page.evaluate(CLEAR)
    page.evaluate("location.hash = '#/data'")
    app.reload(page)
    page.locator("input[type=file]").first.set_input_files(tmp_path / "saved.json")
    page.get_by_role("button", name=re.compile("^Import")).click()
    page.evaluate("location.hash = '#/d2'")
    page.get_by_role("link", name="林霜").click()
    expect(page.locator("#hp")).to_have_value("100")


def test_grapple_tokens_resize_by_key_drag_and_number(app):
    page = app.open("#/d2/grapple?grappler=1x1&target=3x3")
    verdict = page.locator("[data-verdict]")
    expect(verdict).to_have_attribute("data-verdict", "fails")

    page.press("#token-grappler", "ArrowRight")
    expect(verdict).to_have_attribute("data-verdict", "contest")

    tile = page.locator(".d2-board").bounding_box()["width"] / 12
    handle = page.locator("#token-grappler circle").bounding_box()
    x, y = handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 3 * tile, y + tile, steps=4)
    page.mouse.up()
    expect(page.locator("[name=grappler]")).to_have_value("5x2")
    expect(verdict).to_have_attribute("data-verdict", "succeeds")

    enter(page, "[name=target]", "７")
    expect(verdict).to_have_attribute("data-verdict", "fails")


@pytest.mark.browser_context_args(viewport={"width": 360, "height": 740})
def test_the_sheet_fits_a_phone_and_two_printed_pages(app):
    page = app.open("#/d2/example")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    if page.context.browser.browser_type.name == "chromium":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) in (1, 2)


def test_what_a_fight_needs_is_on_the_first_screen_and_hp_stays_there(app):
    page = app.open("#/d2/example")
    enter(page, "#amount", "45")
    pinned = page.locator("[data-hp], [data-do='play.reserve'], .d2-marks .badge")
    actions = page.locator("[data-job=attack], [data-job=defend], [data-action^=technique]")
    expect(pinned).to_have_count(7)
    expect(actions).to_have_count(5)
    for language, (width, height) in product(LANGUAGES, [(360, 740), (1366, 768)]):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate(f"location.hash = '#/d2/example?lang={language}'")
        expect(page.locator("html")).to_have_attribute("lang", language)
        page.evaluate("scrollTo(0, 0)")
        for each in pinned.all() + actions.all():
            expect(each).to_be_in_viewport(ratio=0.99)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.evaluate("scrollTo(0, 900)")
        for each in pinned.all():
            expect(each).to_be_in_viewport(ratio=0.99)


@pytest.mark.only_browser("chromium")
def test_a_result_is_pasted_with_no_click_even_while_a_box_has_the_focus(app):
    page = app.open("#/d2/table/example")
    page.click("#row-1 .fight-name")
    enter(page, "#hp", "77")
    page.click("[data-do='log.post']")
    expect(page.locator(".notice")).to_contain_text("Copied")
    page.evaluate("location.hash = '#/d2/example'")
    for focused in ("main", "[name=name]"):
        expect(page.locator("#hp")).to_have_attribute("data-hp", "120")
        page.focus(focused)
        page.keyboard.press("ControlOrMeta+V")
        expect(page.locator("#hp")).to_have_attribute("data-hp", "77")
        expect(page.locator("[name=name]")).to_have_value("Lin Shuang")
        page.click("#undo")


def handle_of(page):
    """The middle of the grappler's handle, and the side of a tile, in pixels."""
    handle = page.locator("#token-grappler circle").bounding_box()
    tile = page.locator(".d2-board").bounding_box()["width"] / 12
    return handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2, tile


def test_a_grapple_token_dragged_up_and_back_keeps_its_size(app):
    page = app.open("#/d2/grapple?grappler=1x1&target=3x3")
    x, y, tile = handle_of(page)
    page.mouse.move(x, y)
    page.mouse.down()
    for step in (-1, 1, 0):
        page.mouse.move(x + step * tile, y + step * tile, steps=3)
        expect(page.locator("[name=grappler]")).to_have_value("2x2" if step == 1 else "1x1")
    page.mouse.up()
    expect(page.locator("[name=grappler]")).to_have_value("1x1")


@pytest.mark.only_browser("chromium")
@pytest.mark.browser_context_args(viewport={"width": 360, "height": 740}, has_touch=True)
@pytest.mark.parametrize("address", ["#/d2/grapple?grappler=1x1&target=3x3", "#/d2/table/example"])
def test_a_token_follows_a_finger(app, address):
    page = app.open(address)
    token = page.locator("#token-grappler, #token-1 [data-drag]")
    token.scroll_into_view_if_needed()
    before = token.locator("rect").bounding_box()
    side, touch = before["width"], page.context.new_cdp_session(page)
    x, y = before["x"] + side / 2, before["y"] + side / 2
    for step in range(9):
        point = {"x": x, "y": y + step * side / 4}
        kind = "touchMove" if step else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    if "grapple" in address:
        expect(page.locator("[name=grappler]")).to_have_value("1x3")
    else:
        expect(page.locator("#log")).to_contain_text("moves 2 m")
