"""Every other screen: buttons pressed at random, from input to paint, and changes of screen."""

from random import Random
from statistics import median, quantiles

from tests.bench.bench_d2_table import crowd, log_of
from tests.bench.bench_transfer import party
from tests.bench.harness import CLICK, Figure
from touban.saves.kinds import d2_character, d2_encounter
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage

SCREENS = {
    "d2 sheet": "#/d2/example",
    "Grapple check": "#/d2/grapple?grappler=1&target=2",
    "d2 characters": "#/d2",
    "KQ sheet": "#/kq/example",
    "KQ builder": "#/kq/build",
    "Saves": "#/data",
}
TABLES = ("#/d2/table/example", "#/kq/table/example", "#/d2/rules", "#/kq/rules", "#/macros")
# Printing and the file picker open dialogs of the browser's own.
MARK_A_BUTTON = """(share) => {
    document.querySelector("[data-next]")?.removeAttribute("data-next");
    const buttons = [...document.querySelectorAll("main :is(button, summary, [type=checkbox])")]
        .filter((each) => !each.matches(":disabled, [data-do$=print], [data-do*=keep]"))
        .filter((each) => each.checkVisibility());
    buttons[Math.floor(share * buttons.length)].setAttribute("data-next", "");
}"""
VISIT = """(address) => new Promise((resolve) => {
    const start = performance.now();
    const painted = () => setTimeout(() => resolve(performance.now() - start));
    addEventListener("hashchange", () => requestAnimationFrame(painted), { once: true });
    location.hash = address;
})"""
CLICKS_A_ROUND = 10
# While a person reads the first screen, the page loads the others.
READING_MILLISECONDS = 1000


def large_library():
    """500 characters, and a fight of 80 with 5,000 log lines."""
    storage = MemoryStorage()
    library = Library(storage)
    for character in party(500):
        library.create(d2_character.KIND, character)
    library.create(d2_encounter.KIND, crowd(9), log_of(5000))
    return storage


def go(page, address):
    """The time that it took, or None if the page was there already."""
    there = page.url.partition("#")[2].partition("?")[0] == address[1:].partition("?")[0]
    return None if there else page.evaluate(VISIT, address)


def clicks(page, address, count):
    random = Random(1)
    for _ in range(count):
        go(page, address)
        page.evaluate(MARK_A_BUTTON, random.random())
        yield page.evaluate(CLICK, "[data-next]")


def measure(bench):
    for size, storage, target in (
        ("empty library", MemoryStorage(), 50),
        ("large library", large_library(), 100),
    ):
        with bench.open_stored("#/", storage) as page:
            page.wait_for_timeout(READING_MILLISECONDS)
            times = [go(page, address) for address in (*SCREENS.values(), *TABLES)]
            yield Figure(f"A screen's first visit, after 1 s, {size}: slowest", max(times))
        with bench.open_stored("#/", storage) as page:
            for visit in ("first visit", "later visit"):
                times = [go(page, address) for address in (*SCREENS.values(), *TABLES)]
                yield Figure(f"A screen's {visit}, {size}: median", median(times))
                yield Figure(f"A screen's {visit}, {size}: slowest", max(times))
            for name, address in SCREENS.items():
                times = list(clicks(page, address, CLICKS_A_ROUND * bench.rounds))
                nearly_all = quantiles(times, n=20)[-1]
                yield Figure(f"{name}, {size}: 95% of actions", nearly_all, target=f"≤ {target} ms")
