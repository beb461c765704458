"""What every section of the benchmark is given."""

import io
import json
from contextlib import contextmanager, redirect_stdout
from functools import cached_property
from statistics import median
from time import perf_counter
from typing import NamedTuple

from playwright.sync_api import sync_playwright

import build
from tests.browsers import ADAPTER, STORE, chromium_options, wait_until_ready
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage

# Times the moment in the page, so that Playwright's own polling is not counted.
_NOTE_READY = """performance.mark("opened");
new MutationObserver(() => (window.readyAt ??= performance.mark("ready").startTime))
    .observe(document, { subtree: true, attributeFilter: ["data-ready"] })"""
# A new Chromium window keeps two cores busy with its own interface for a third of a second.
NEW_WINDOW_MILLISECONDS = 1000
# From a click to its paint. Resolves to null when the page does not offer the control.
CLICK = """(selector) => new Promise((resolve) => {
    const control = document.querySelector(selector);
    if (!control) return resolve(null);
    const start = performance.now();
    // Asked first, so that work which the page puts off until after the paint is not counted.
    requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - start)));
    control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
})"""


class Figure(NamedTuple):
    """One row. The ratio is Touban's figure over the baseline's, so lower is better."""

    what: str
    value: float
    unit: str = "ms"
    baseline: float | None = None
    baseline_name: str = ""
    target: str = ""

    def __str__(self):
        compared = ["", ""]
        if self.baseline:
            compared = [
                f"{self._amount(self.baseline)} ({self.baseline_name})",
                f"{self.value / self.baseline:.3f}",
            ]
        return f"| {' | '.join([self.what, self._amount(self.value), *compared, self.target])} |"

    def _amount(self, number):
        return f"{number:,.0f} {self.unit}" if number >= 100 else f"{number:.3g} {self.unit}"


def milliseconds(work):
    start = perf_counter()
    work()
    return (perf_counter() - start) * 1000


class Bench:
    def __init__(self, scratch, rounds, resources):
        self.scratch = scratch
        self.rounds = rounds
        self._resources = resources

    @cached_property
    def built_page(self):
        with redirect_stdout(io.StringIO()):
            return build.build(self.scratch / "page")

    @cached_property
    def built_extension(self):
        with redirect_stdout(io.StringIO()):
            return build.build_extension(self.scratch / "extension")

    @cached_property
    def playwright(self):
        return self._resources.enter_context(sync_playwright())

    @cached_property
    def browser(self):
        return self._resources.enter_context(self.playwright.chromium.launch(**chromium_options()))

    @contextmanager
    def open(self, address="", *, url=None, prepare=""):
        """A ready page in a new profile, with `readyAt` set. `prepare` is a script to run first."""
        with self.browser.new_context(locale="en-US") as context:
            context.add_init_script(prepare)
            yield self._ready(context, (url or self.built_page.as_uri()) + address)

    def open_saved(self, address, kind, value, log=()):
        """A ready page at `address` plus the id of a document that is saved in its profile."""
        storage = MemoryStorage()
        Library(storage).create(kind, value, log, id="bench")
        return self.open_stored(f"{address}bench", storage)

    @contextmanager
    def open_stored(self, address, storage):
        """A ready page in a new profile that already holds what `storage` does."""
        blank = self.scratch / "blank.html"
        blank.touch()
        with self.browser.new_context(locale="en-US") as context:
            # Chromium has one storage for all local files, so filling it is not timed.
            filler = context.new_page()
            filler.goto(blank.as_uri())
            filler.add_script_tag(path=ADAPTER)
            filler.evaluate(STORE, storage.texts)
            yield self._ready(context, self.built_page.as_uri() + address)

    def _ready(self, context, url):
        context.add_init_script(_NOTE_READY)
        page = context.new_page()
        page.wait_for_timeout(NEW_WINDOW_MILLISECONDS)
        page.goto(url)
        return wait_until_ready(page)

    def cpu_times(self, work):
        """Run `work`, and give the main thread's CPU time at each `performance.mark` of its page.

        Unlike the clock, it does not count the time that other programs take.
        """
        self.browser.start_tracing(categories=["blink.user_timing"])
        work()
        events = json.loads(self.browser.stop_tracing())["traceEvents"]
        return {event["name"]: event["tts"] / 1000 for event in events if "tts" in event}

    def medians(self, *samplers):
        """Take turns, so that a busy moment slows every contender alike."""
        rounds = [[sample() for sample in samplers] for _ in range(self.rounds)]
        return [_median(samples) for samples in zip(*rounds, strict=True)]


def _median(samples):
    """A sample may be a list of several figures, which each get their own."""
    if isinstance(samples[0], list):
        return [median(each) for each in zip(*samples, strict=True)]
    return median(samples)
