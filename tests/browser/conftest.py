"""Fixtures that open the built page the way a player does: as a local file, with no network."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import build
from tests.browsers import chromium_options, wait_until_ready, wait_until_saved

REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`Policy violation: ${event.violatedDirective} ${event.blockedURI}`))"""

# No test is about speed, and other tests share the machine.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args):
    """Spare each short-lived page a window and V8's optimiser, which together double its cost."""
    options = chromium_options("chromium-headless-shell") | {"args": ["--js-flags=--liftoff-only"]}
    return browser_type_launch_args | options


@pytest.fixture(scope="session")
def browser_context_args(browser_context_args):
    return {"locale": "en-US", **browser_context_args}


@pytest.fixture(scope="session")
def built_page(tmp_path_factory):
    """A fresh build, or a copy of the file that TOUBAN_PAGE names."""
    folder = tmp_path_factory.mktemp("page") / "my games 跑團"
    folder.mkdir()
    if given := os.environ.get("TOUBAN_PAGE"):
        return Path(shutil.copy(given, folder / "index.html"))
    return build.build(folder)


class App:
    """Opens tabs on the page, and collects in `faults` whatever goes wrong in them."""

    def __init__(self, context, url):
        self.context = context
        self.url = url
        self.faults = []
        context.set_offline(True)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.add_init_script(REPORT_VIOLATIONS)
        context.on("weberror", lambda event: self.faults.append(str(event.error)))
        context.on("console", self._note_message)
        context.on("request", self._note_request)

    def open(self, address=""):
        """A new tab at an address such as `#/d2/example`, ready for input."""
        page = self.context.new_page()
        page.goto(self.url + address)
        return self.wait(page)

    def reload(self, page):
        wait_until_saved(page).reload()
        return self.wait(page)

    def wait(self, page):
        return wait_until_ready(page)

    def clipboard(self, page):
        return page.evaluate("navigator.clipboard.readText()")

    def _note_message(self, message):
        if message.type == "error":
            self.faults.append(message.text)

    def _note_request(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.faults.append(f"Request for {request.url}")


@pytest.fixture
def app(context, built_page):
    """Fails the test on any page error, console error, policy violation or request."""
    opened = App(context, built_page.as_uri())
    yield opened
    assert opened.faults == []
