"""Kills a browser just after the page has said "Saved", for a test and for the benchmark."""

import os
import signal
from contextlib import suppress
from itertools import pairwise

from playwright.sync_api import Error

from tests.browsers import chromium_options, wait_until_ready


def changes_lost(browser_type, built_page, profile, kills):
    """Count the acknowledged changes that the next start, on the same profile, does not show."""
    shown = []
    for visit in range(kills + 1):
        context = browser_type.launch_persistent_context(profile, **chromium_options())
        devtools = context.browser.new_browser_cdp_session()
        page = context.new_page()
        page.goto(built_page.as_uri() + "#/d2/example")
        found = wait_until_ready(page).input_value("#hp")
        processes = devtools.send("SystemInfo.getProcessInfo")["processInfo"]
        for hp in (99, visit + 1):
            page.fill("#hp", str(hp))
            page.press("#hp", "Tab")
        page.wait_for_selector("html[data-saved=saved]", state="attached")
        for process in processes:
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)
        with suppress(Error):
            context.close()
        shown.append((found, str(visit + 1)))
    return sum(left != found for (_, left), (found, _) in pairwise(shown))
