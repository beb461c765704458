"""A copy on a static host, under a sub-path."""

import os
import shutil

import pytest
from playwright.sync_api import expect

import build
from tests.browsers import chromium_options, wait_until_ready, wait_until_saved
from tests.serving import serving

PATH = "games/骰伴/"
# Playwright does not wait on the promise of a function that it polls.
UNTIL_KEPT = """async (words) => {
  for (let tries = 0; tries < 100; tries++) {
    const kept = await caches.match("./");
    if ((await kept?.text())?.includes(words)) return true;
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
}"""


@pytest.fixture
def site(tmp_path):
    build.build(tmp_path / "site" / PATH, hosted=True)
    return tmp_path / "site"


@pytest.fixture
def phone(browser_type, tmp_path):
    """A browser with a profile, because a private window installs nothing."""
    options = chromium_options() or {"channel": "chromium"}
    with browser_type.launch_persistent_context(tmp_path / "profile", **options) as context:
        yield context.new_page()


def visit(page, address):
    page.goto("about:blank")
    page.goto(address)
    return wait_until_ready(page)


def test_the_plain_file_asks_its_host_for_nothing_else(page, built_page, tmp_path):
    (tmp_path / PATH).mkdir(parents=True)
    shutil.copy(built_page, tmp_path / PATH)
    asked = []
    page.context.on("request", lambda request: asked.append(request.url))
    with serving(tmp_path) as host:
        visit(page, host + PATH + "?from=chat#/d2/example")
    assert len([address for address in asked if address.startswith("http")]) == 1


def test_it_installs_updates_and_then_works_without_its_host(phone, site):
    with serving(site) as host:
        visit(phone, host + PATH + "#/d2/example")
        phone.fill("#hp", "77")
        phone.press("#hp", "Tab")
        assert wait_until_saved(phone).evaluate(UNTIL_KEPT, "Touban")
        phone.evaluate("navigator.serviceWorker.ready.then(() => {})")
        devtools = phone.context.new_cdp_session(phone)
        assert devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []

        index = site / PATH / "index.html"
        newer = index.read_text("utf-8").replace("<body>", '<body id="newer">')
        index.write_text(newer[: len(newer) // 2], "utf-8")
        os.utime(index, (0, index.stat().st_mtime + 2))  # The host dates files to the second.
        [worker] = phone.context.service_workers
        assert "cut short" in worker.evaluate("refresh(scope).catch(String)")
        visit(phone, host + PATH)
        assert not phone.locator("#newer").count()

        index.write_text(newer, "utf-8")
        os.utime(index, (0, index.stat().st_mtime + 4))
        visit(phone, host + PATH)
        assert phone.evaluate(UNTIL_KEPT, 'id="newer"')

    visit(phone, host + PATH + "index.html#/d2/example")
    expect(phone.locator("#newer #hp")).to_have_value("77")
