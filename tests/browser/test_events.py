"""An event acts once, and only on the screen and the save that drew it."""

import pytest
from playwright.sync_api import expect


def centre(locator):
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_click(page, locator):
    page.mouse.move(*centre(locator))
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(120)


def double_tap(page, locator):
    """As Safari reports one: two clicks that each count as the first."""
    x, y = centre(locator)
    for _ in range(2):
        page.evaluate(
            """([clientX, clientY]) => {
              const target = document.elementFromPoint(clientX, clientY);
              const place = { clientX, clientY, bubbles: true, cancelable: true };
              const touch = { ...place, pointerType: "touch" };
              target.dispatchEvent(new PointerEvent("pointerdown", touch));
              target.dispatchEvent(new MouseEvent("click", { ...place, detail: 1 }));
            }""",
            [x, y],
        )


def new_character(page, name):
    page.evaluate("location.hash = '#/d2'")
    page.click("[data-do=new]")
    page.fill("[name=name]", name)
    page.press("[name=name]", "Enter")


@pytest.mark.parametrize("twice", [double_click, double_tap])
def test_the_second_click_does_nothing_except_on_a_stepper(app, twice):
    page = app.open("#/d2")
    for name in ("Ann", "Bo"):
        new_character(page, name)
    page.evaluate("location.hash = '#/d2'")
    twice(page, page.locator("[data-do=delete]").first)
    expect(page.locator("[data-do=delete]")).to_have_count(1)

    page.evaluate("location.hash = '#/d2/example'")
    stepper = page.locator(".stepper:has([data-do='play.declare'])").last
    page.wait_for_timeout(400)
    twice(page, stepper.locator("button").last)
    expect(stepper.locator("input")).to_have_value("2")


def test_back_leaves_typing_with_the_save_that_it_was_for(app):
    page = app.open("#/d2")
    new_character(page, "Ann")
    page.evaluate("location.hash = '#/d2/example'")
    name = page.locator("[name=name]")
    expect(name).not_to_have_value("Ann")
    name.select_text()
    page.keyboard.type("Cy")
    page.go_back()
    expect(name).to_have_value("Ann")
    page.go_forward()
    expect(name).to_have_value("Cy")

    keyboard = page.context.new_cdp_session(page)
    for leave in (lambda: page.keyboard.press("Enter"), page.go_back):
        name.focus()
        composing = {"text": "ㄌ", "selectionStart": 1, "selectionEnd": 1}
        keyboard.send("Input.imeSetComposition", composing)
        leave()
        expect(page.locator("#undo")).to_be_enabled()
        page.locator("#undo").evaluate("button => button.click()")
        expect(page.locator("#redo")).to_be_enabled()
        page.locator("#redo").evaluate("button => button.click()")
        expect(page.locator("#redo")).to_be_disabled()
    expect(name).to_have_value("Ann")


def test_back_from_a_search_goes_back_and_an_unsent_form_is_still_there(app):
    page = app.open("#/d2/example")
    page.fill("#amount", "12")
    page.evaluate("location.hash = '#/d2/rules'")
    page.locator("#search").click()
    page.keyboard.type("grapple")
    page.go_back()
    expect(page.locator("#amount")).to_have_value("12")
    assert page.url.endswith("#/d2/example")
    expect(app.reload(page).locator("#amount")).to_have_value("12")

    full = page.input_value("#hp")
    page.press("#amount", "Enter")
    expect(page.locator("#hp")).to_have_value(str(int(full) - 12))
    page.keyboard.press("Control+z")
    expect(page.locator("#hp")).to_have_value(full)
    expect(app.reload(page).locator("#amount")).to_have_value("")


def test_the_second_click_selects_nothing_that_the_first_brought_under_it(app):
    page = app.open()
    double_click(page, page.locator("#start [data-value='kq/table']"))
    expect(page.locator("#console-bar")).to_contain_text("Unnamed game")
    assert page.evaluate("getSelection().toString()") == ""
    page.locator("#console-bar").get_by_text("Unnamed game").dblclick(position={"x": 9, "y": 9})
    assert page.evaluate("getSelection().toString()").strip() == "Unnamed"


def test_a_code_pasted_into_a_new_fight_is_not_taken_for_its_name(app):
    page = app.open("#/d2/example")
    page.get_by_role("button", name="Copy share code").click()
    code = app.clipboard(page)
    page.evaluate("location.hash = '#/d2/table'")
    page.click("#new")
    name = page.locator("[data-title]")
    expect(name).to_be_focused()
    for text in ("The ford", code):
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        page.keyboard.press("Control+v")
    expect(page.locator("#roster [data-hp]")).to_have_count(1)
    expect(name).to_have_value("The ford")
