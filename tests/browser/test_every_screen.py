"""What must hold on every screen, in each of its tabs, with its folds open."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
ADDRESSES = [
    "#/",
    "#/about",
    "#/data",
    "#/join",
    "#/link",
    "#/macros",
    "#/macros/d2/example",
    "#/macros/d2/table/example",
    "#/macros/kq/example",
    "#/d2",
    "#/d2/example",
    "#/d2/grapple?grappler=1x1&target=2x2",
    "#/d2/roll?dice=35&bonus=5&advantage=2&against=30",
    "#/d2/settings",
    "#/d2/rules",
    "#/d2/table",
    "#/d2/table/example",
    "#/d2/table/party",
    "#/kq",
    "#/kq/example",
    "#/kq/build?attributes=5,2,1,2,2&skills=热血,必中",
    "#/kq/rules",
    "#/kq/table",
    "#/kq/table/example",
]
SERIOUS_FAULTS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((fault) => ["serious", "critical"].includes(fault.impact))
    .map((fault) => `${fault.id}: ${fault.nodes[0].html.slice(0, 200)}`)"""
# A `.scroll` box holds a board or a wide table, and what a user typed may be longer than its box.
CUT_OFF = """() => {
    const pen = document.createElement("canvas").getContext("2d");
    const isCut = (element) => {
        const style = getComputedStyle(element), box = element.getBoundingClientRect();
        if (!box.width) return false;
        if (box.left < -1 || box.right > innerWidth + 1) return true;
        if (!element.matches("select, input, textarea")) {
            const holdsItsText = style.overflowX !== "visible" || element.matches("button");
            return holdsItsText && element.scrollWidth > element.clientWidth + 1;
        }
        const isMenu = element.matches("select");
        const hint = element.value || element.rows > 1 ? "" : element.placeholder;
        pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
        const padding = parseFloat(style.paddingLeft) + parseFloat(style.paddingRight);
        const room = element.clientWidth - padding - (isMenu ? 16 : 0);
        return pen.measureText(isMenu ? element.selectedOptions[0]?.text : hint).width > room + 1;
    };
    const measured = "#app :not(svg *, option, .scroll, .scroll *, .unseen)";
    const cut = [...document.querySelectorAll(measured)]
        .filter(isCut).map((element) => element.outerHTML.slice(0, 160));
    return document.documentElement.scrollWidth > innerWidth ? ["the page", ...cut] : cut;
}"""
OPEN_FOLDS = """() => {
    for (let n = 0; n < 12; n++) document.querySelector("details:not([open]) > summary")?.click()
}"""


def views(page):
    """Shows each view in turn, and names it."""
    for address in ADDRESSES:
        page.evaluate(
            """(address) => new Promise((shown) => {
                addEventListener("hashchange", shown, {once: true}); location.hash = address })""",
            address,
        )
        assert not page.get_by_role("alert").count(), address
        tabs = page.locator("main .tabs button:visible")
        for index in range(max(1, tabs.count())):
            if index < tabs.count():
                tabs.nth(index).evaluate("(tab) => tab.click()")
            page.evaluate(OPEN_FOLDS)
            yield f"{address}, tab {index + 1}"


@pytest.mark.parametrize("language", ["en", "zh-Hant"])
def test_nothing_is_cut_off_on_a_phone(app, language):
    page = app.open(f"#/?lang={language}")
    page.set_viewport_size({"width": 360, "height": 740})
    assert {cut: view for view in views(page) for cut in page.evaluate(CUT_OFF)} == {}
    page.click("#menu")
    assert not page.evaluate(CUT_OFF)
    page.evaluate("document.querySelector('#language').style.width = '2em'")
    assert page.evaluate(CUT_OFF)


def test_a_phone_has_one_row_of_header_and_a_menu(app):
    page = app.open("#/d2/example?lang=en")
    page.set_viewport_size({"width": 360, "height": 740})
    page.fill("#hp", "50")
    page.press("#hp", "Enter")
    expect(page.locator("#unexported")).to_be_visible()
    assert page.locator("main").bounding_box()["y"] <= 40
    rules = page.get_by_role("link", name="Rules", exact=True)
    expect(rules).to_be_hidden()
    page.click("#menu")
    rules.click()
    expect(page.locator("h1")).to_have_text("The d2 rules")
    expect(rules).to_be_hidden()


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 360)])
def test_axe_finds_no_serious_fault(app, scheme, width):
    page = app.open("#/?lang=en")
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 850})
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert [(view, fault) for view in views(page) for fault in page.evaluate(SERIOUS_FAULTS)] == []


def test_forced_colours_show_what_is_selected(app):
    page = app.open("#/?lang=en")
    page.emulate_media(forced_colors="active")
    outlines = """(selector) => [...document.querySelectorAll(selector)]
        .map((each) => getComputedStyle(each).outlineStyle)"""
    for view in views(page):
        assert "none" not in page.evaluate(outlines, "[aria-pressed=true], [aria-current]"), view
        assert "solid" not in page.evaluate(outlines, "[aria-pressed=false]:not(:focus)"), view


def test_the_browsers_font_size_is_followed(app):
    page = app.open("#/?lang=zh-Hant")
    devtools = app.context.new_cdp_session(page)
    devtools.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    page.set_viewport_size({"width": 1280, "height": 850})
    assert page.evaluate("getComputedStyle(document.body).fontSize") == "30px"
    assert {cut: view for view in views(page) for cut in page.evaluate(CUT_OFF)} == {}
