"""The built file itself: how it starts, how it fails, and what it may do."""

import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from sitebuild import page as packing
from sitebuild.files import ROOT
from tests.browsers import START_SECONDS, STARTED, chromium_options, wait_until_ready


def replace_file(html, name, data):
    packed = re.compile(rf'(data-file="{re.escape(name)}" data-packed=")[^"]+')
    return packed.sub(lambda found: found[1] + packing.pack(name, data), html)


def open_copy(page, folder, html):
    (folder / "copy.html").write_text(html, "utf-8")
    page.goto((folder / "copy.html").as_uri())
    page.wait_for_selector(STARTED, state="attached", timeout=START_SECONDS * 1000)


def test_the_file_is_within_its_budget(built_page):
    assert built_page.stat().st_size <= 9_500_000


def test_it_carries_its_licences(app):
    notices = app.open().evaluate("document.getElementById('licences').content.textContent")
    for expected in ("Mozilla Public License", "Apache License", "Pallets", "msgspec", "idiomorph"):
        assert expected in notices


def test_the_policy_stops_injected_markup_and_requests(app):
    page = app.open()
    page.evaluate(
        """() => document.body.insertAdjacentHTML("beforeend",
            '<img src="data:," onerror="window.ran = true"><p id="red" style="color: red">')"""
    )
    request = """() => new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) =>
            event.violatedDirective === "connect-src" && resolve(true));
        const request = new XMLHttpRequest();
        request.onload = () => resolve(false);
        request.open("GET", "data:,");
        request.send();
    })"""
    assert page.evaluate(request)
    assert page.evaluate("window.ran") is None
    expect(page.locator("#red")).not_to_have_css("color", "rgb(255, 0, 0)")
    app.faults.clear()


@pytest.mark.parametrize(
    ("damage", "reason"),
    [
        (lambda html: html[: len(html) // 2], "cut short"),
        (
            lambda html: html.replace('app.zip" data-packed="', 'app.zip" data-packed="#####'),
            "app.zip is damaged",
        ),
        (lambda html: replace_file(html, "pyodide/pyodide.asm.wasm", b"no"), "WebAssembly"),
        (lambda html: replace_file(html, "pyodide/python_stdlib.zip", b"no"), "exit"),
        (lambda html: replace_file(html, "py/main.py", b"1 / 0"), "ZeroDivisionError"),
    ],
    ids=["cut", "garbled", "interpreter", "library", "exception"],
)
def test_a_failed_start_says_why(page, built_page, tmp_path, damage, reason):
    open_copy(page, tmp_path, damage(built_page.read_text("utf-8")))
    expect(page.get_by_role("alert")).to_contain_text(reason)
    expect(page.get_by_text("Touban could not start")).to_be_visible()
    expect(page.get_by_role("status")).to_be_hidden()


@pytest.mark.parametrize(
    ("locale", "address", "words"),
    [
        ("de-DE", "", "Setting the table"),
        ("zh-HK", "", "正在準備"),
        ("zh-CN", "", "正在准备"),
        ("en-US", "#/d2?lang=zh-Hant", "正在準備"),
    ],
)
def test_the_shell_speaks_the_browsers_language(browser, built_page, locale, address, words):
    with browser.new_page(locale=locale) as page:
        page.add_init_script("Worker.prototype.postMessage = () => {}")  # Holds it at the shell.
        page.goto(built_page.as_uri() + address)
        assert page.get_by_role("status").inner_text().strip().startswith(words)


def test_the_unbuilt_file_says_how_to_build(page):
    page.goto((ROOT / "index.html").as_uri())
    (line,) = page.inner_text("body").strip().splitlines()
    assert "uv run build.py --open" in line


def test_it_starts_with_site_data_blocked(browser_type, built_page, tmp_path):
    (tmp_path / "Default").mkdir()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    Path(tmp_path, "Default/Preferences").write_text(json.dumps(blocked))
    # Playwright's own headless shell reads no preferences; its full Chromium does.
    options = chromium_options() or {"channel": "chromium"}
    with browser_type.launch_persistent_context(tmp_path, **options) as context:
        page = context.new_page()
        page.goto(built_page.as_uri() + "#/d2/example")
        wait_until_ready(page)
        refusal = "() => { try { localStorage.length } catch (error) { return error.name } }"
        assert page.evaluate(refusal) == "SecurityError"
        expect(page.locator("#hp")).to_be_visible()
