"""What the tests and the benchmarks both know about browsers and the page."""

import os
import shutil
from pathlib import Path

STARTED = "html[data-ready], html[data-failed]"
START_SECONDS = 60
SETTLED = "html:not([data-saved=saving])"
ADAPTER = Path(__file__).parents[1] / "assets" / "boot" / "storage.js"
# Writes texts by key through the page's own adapter, as another tab would.
STORE = """async (texts) => {
  await saves.ready;
  const [keys, values] = [Object.keys(texts), Object.values(texts).map((text) => text ?? void 0)];
  const write = () => new Promise((resolve) => saves.write(keys, values, resolve));
  while ((await write()) === "behind");
}"""
FILL_OLD = "(records) => Object.entries(records).forEach((pair) => localStorage.setItem(...pair))"
OLD_KEYS = "Object.keys(localStorage).filter((key) => key.startsWith('touban/')).length"
CLEAR = 'STORE(Object.fromEntries(saves.find("").split("\\n").map((key) => [key, null])))'.replace(
    "STORE", f"({STORE})"
)


def chromium_options(preferred="chromium"):
    """Use TOUBAN_CHROMIUM or the system's Chromium if there is one, else Playwright's."""
    found = os.environ.get("TOUBAN_CHROMIUM") or shutil.which(preferred) or shutil.which("chromium")
    return {"executable_path": found} if found else {}


def wait_until_saved(page):
    """Wait until no write is on its way to the disk."""
    page.wait_for_selector(SETTLED, state="attached")
    return page


def wait_until_ready(page):
    page.wait_for_selector(STARTED, state="attached", timeout=START_SECONDS * 1000)
    assert not page.locator("html[data-failed]").count(), page.inner_text("#app")
    return page
