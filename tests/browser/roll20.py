"""The real extension in Chromium, beside a stand-in for Roll20's editor.

Routing answers the editor's address, and the browser can look up no host, so nothing can leave.
"""

import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from tests.browsers import START_SECONDS, STORE, chromium_options, wait_until_ready

EDITOR = "https://app.roll20.net/editor/"
STAND_IN = Path(__file__).with_name("roll20_editor.html")
PANEL = {"width": 360, "height": 800}
# Notes, in the panel, how many requests are unanswered and which messages it has been given.
_WATCH_REQUESTS = """if (window.chrome?.tabs) {
    const send = chrome.tabs.sendMessage;
    Object.assign(window, { unanswered: 0, fetched: new Set() });
    chrome.tabs.sendMessage = async (tab, request) => {
        unanswered++;
        const answer = await send(tab, request).finally(() => unanswered--);
        if (request.method === "chat") answer.value?.forEach((row) => fetched.add(row.message.id));
        return answer;
    };
}"""


class Table:
    """Opens the panel's page and the editor in tabs, and collects `faults` from all of them."""

    def __init__(self, context):
        self.context, self.faults = context, []
        context.add_init_script(_WATCH_REQUESTS)
        context.route(lambda url: url.startswith("http"), self._answer)
        context.on("weberror", lambda event: self.faults.append(str(event.error)))
        context.on("console", lambda said: said.type == "error" and self.faults.append(said.text))
        worker = next(iter(context.service_workers), None) or context.wait_for_event(
            "serviceworker"
        )
        self.url = worker.url.replace("opener.js", "index.html")

    def panel(self, address=""):
        page = self.context.new_page()
        page.goto(self.url + address)
        return wait_until_ready(page)

    def linked(self, address="", storage=None):
        """Open the panel, holding what `storage` does, and wait until it has found a game."""
        page = self.panel("" if storage else address)
        if storage:
            page.evaluate(STORE, storage.texts)
            page.goto(self.url + address)
            page.reload()
        wait_until_ready(page).wait_for_selector("#tabletop.good")
        return page

    def editor(self, query=""):
        page = self.context.new_page()
        page.goto(EDITOR + query)
        return loaded(page)

    def _answer(self, route):
        url = route.request.url
        if url.startswith("https://app.roll20.net/users/avatar/"):
            route.fulfill(status=204)
        elif urlsplit(url).hostname == "app.roll20.net":
            route.fulfill(path=STAND_IN)
        else:
            self.faults.append(f"Request for {url}")
            route.abort()


def loaded(editor):
    editor.wait_for_selector("body[data-loaded]", state="attached")
    return editor


def until(check):
    """Wait for a state that takes more than one page, or an answer, to see."""
    deadline = time.monotonic() + START_SECONDS
    while not check():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def catch_up(panel, editor):
    """Wait until Roll20 has answered the panel, and the panel has heard all that its user can."""

    def chat():
        return editor.evaluate("stored().filter(isForMe).map(({ id }) => id)")

    def is_idle():
        ids = chat()
        heard = "(ids) => !unanswered && ids.every((id) => fetched.has(id))"
        return panel.evaluate(heard, ids) and chat() == ids

    until(is_idle)


def say(editor, player, text, **options):
    editor.evaluate("(said) => say(...said)", [player, text, options])


def said(editor, by=None):
    """List what was sent to the game's chat, as it was typed."""
    return [each["text"] for each in editor.evaluate("stored()") if by in (None, each["playerid"])]


@contextmanager
def open_table(playwright, extension, profile):
    context = playwright.chromium.launch_persistent_context(
        profile,
        **(chromium_options() or {"channel": "chromium"}),
        locale="en-US",
        viewport=PANEL,
        args=[
            f"--disable-extensions-except={extension}",
            f"--load-extension={extension}",
            "--no-proxy-server",
            "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        ],
    )
    try:
        yield Table(context)
    finally:
        context.close()
