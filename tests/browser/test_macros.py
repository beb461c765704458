import json
from pathlib import Path

from playwright.sync_api import expect


def test_a_pack_copies_and_downloads_the_macro_that_it_holds(app):
    page = app.open("#/macros/d2/example")
    first = page.locator(".bridge-macros li").first
    first.get_by_role("button", name="Copy").click()
    assert app.clipboard(page).startswith("&{template:default} {{name=Lin Shuang · Longsword}}")
    assert app.clipboard(page) == first.locator("[data-macro=roll20]").text_content()

    page.get_by_role("button", name="Foundry VTT").click()
    with page.expect_download() as download:
        first.get_by_role("button", name="Download").click()
    document = json.loads(Path(download.value.path()).read_text("utf-8"))
    assert document["command"] == first.locator("[data-macro=foundry]").text_content()


def test_the_mod_script_is_copied_whole(app):
    page = app.open("#/macros?lang=zh-Hant")
    page.locator("[data-tool=mod] [data-copy]").click()
    script = app.clipboard(page)
    assert "擒抱者" in script
    assert script.rstrip().endswith("})();")


def test_a_translated_page_copies_the_macro_as_written(app):
    page = app.open("#/d2/roll?dice=35")
    shown = page.locator("[data-macro=roll20]")
    written = shown.text_content()
    shown.evaluate("(macro) => (macro.textContent = '&{模板:默认}')")
    page.locator("[data-copy]").first.click()
    assert app.clipboard(page) == written


def test_a_page_served_over_plain_http_copies(app, built_page):
    # Loopback counts as secure, so the test itself answers for a made-up host.
    reader, app.url = app.open(), "http://touban.test/"
    app.context.route(app.url, lambda route: route.fulfill(path=built_page))
    page = app.open("#/d2/roll?dice=35&name=林😀")
    assert not page.evaluate("isSecureContext")
    button = page.locator(".copyable:has([data-macro=foundry]) [data-copy]")
    button.click()
    expect(button).to_be_focused()
    reader.bring_to_front()
    assert app.clipboard(reader) == page.text_content("[data-macro=foundry]")
    assert not page.locator("#uncopied").count()
