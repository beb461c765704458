"""A returning player's sheet, shown while Python starts."""

from playwright.sync_api import expect

from tests.browsers import wait_until_saved

NAME = "<py-script>林</py-script>"
HOLD_AT_THE_SHELL = "Worker.prototype.postMessage = () => {}"
PYTHON = "import js; js.top.ran = True"
MARKUP = f"""<h1>Planted</h1><script>top.ran = true</script>
<img src="data:," onerror="top.ran = true">
<py-script>{PYTHON}</py-script><script type="py">{PYTHON}</script>
<meta http-equiv="refresh" content="0; url=about:blank"><template data-file="py/main.py"></template>
<iframe srcdoc="<script>top.ran = true</script>"></iframe><a id="toubanTabletop"></a>"""
PLANT = """(markup) => {
  const [key] = Object.keys(localStorage).filter((key) => key.startsWith("touban-still "));
  localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key)), markup }));
}"""
NOTE_SHOWN = """new MutationObserver(() => {
  window.shown ??= document.querySelector("#still")?.contentDocument.body.innerText;
}).observe(document, { subtree: true, attributeFilter: ["data-still"] })"""


def leave_a_sheet(app):
    page = app.open("#/d2")
    page.get_by_role("button", name="New character").click()
    page.fill("[name=name]", NAME)
    page.keyboard.press("Tab")
    wait_until_saved(page).wait_for_function("() => JSON.stringify(localStorage).includes('林')")
    return page


def starting(app, url):
    page = app.context.new_page()
    page.add_init_script(HOLD_AT_THE_SHELL)
    page.goto(url)
    return page


def test_the_sheet_shows_before_python_at_its_own_address_until_it_is_deleted(app):
    page = leave_a_sheet(app)
    url = page.url
    waiting = starting(app, url)
    expect(waiting.frame_locator("#still").locator("[name=name]")).to_have_value(NAME)
    expect(waiting.get_by_role("status")).to_have_text(
        "As you left it. Not live yet…", use_inner_text=True
    )
    assert waiting.evaluate("document.elementFromPoint(200, 200).id") != "still"
    for other in (app.url + "#/d2/example", url + "?lang=zh-Hant"):
        assert not starting(app, other).locator("#still").count()

    page.get_by_role("link", name="Characters").click()
    page.get_by_role("button", name="Delete").click()
    wait_until_saved(page)
    assert not starting(app, url).locator("#still").count()


def test_markup_from_another_local_file_runs_nothing(app, tmp_path):
    page = leave_a_sheet(app)
    url = page.url
    (tmp_path / "other.html").touch()
    app.url = "file:"
    page.goto((tmp_path / "other.html").as_uri())
    page.evaluate(PLANT, MARKUP)
    page.add_init_script(NOTE_SHOWN)
    page.goto(url)
    expect(app.wait(page).locator("[name=name]")).to_have_value(NAME)
    assert "Planted" in page.evaluate("shown")
    assert page.evaluate("window.ran") is None
    expect(page.locator("#still")).to_have_count(0)
    # The browser reports each thing that it refused.
    assert all("sandbox" in fault or "Policy" in fault for fault in app.faults), app.faults
    app.faults.clear()
