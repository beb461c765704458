"""Crashes, and what years of play, pictures and a second tab cost."""

from functools import partial

from msgspec.structs import replace

from tests.bench.bench_transfer import IDLE
from tests.bench.harness import CLICK, Figure, milliseconds
from tests.browsers import STORE, wait_until_ready, wait_until_saved
from tests.crashes import changes_lost
from tests.saves.formats import examples
from tests.saves.support import noise
from touban.saves.kinds import kq_game
from touban.saves.library import Library
from touban.saves.storage.backend import BULK, MemoryStorage

KILLS_A_ROUND = 3
ROWS = 1500
SHEET = "#/d2/example"
STEP = "main .stepper button:not(:disabled)"


def years_of_play():
    """100 KQ games of 5,000 log lines."""
    storage = MemoryStorage()
    game, events = examples()["kq_game"]
    log = [replace(events[number % len(events)], number=number) for number in range(5000)]
    Library(storage).create(kq_game.KIND, game, log, "game")
    one = [(key, text) for key, text in storage.texts.items() if "/game" in key.partition("/")[2]]
    for number in range(99):
        storage.texts |= {key.replace("/game", f"/game{number}"): text for key, text in one}
    return storage


def start_and_click(bench):
    def start(page):
        wait_until_saved(page).reload()
        return wait_until_ready(page).evaluate("readyAt")

    with (
        bench.open_stored(SHEET, MemoryStorage()) as empty,
        bench.open_stored(SHEET, years_of_play()) as full,
    ):
        for number in range(50):
            full.evaluate(STORE, {f"{BULK}picture/{number}": noise(2_000_000, number)})
        starts = bench.medians(lambda: start(full), lambda: start(empty))
        clicks = bench.medians(*(partial(page.evaluate, CLICK, STEP) for page in (full, empty)))
    for what, (large, small) in {"Start": starts, "A click": clicks}.items():
        yield Figure(f"{what}, with 100 games and 100 MB of pictures", large, "ms", small, "empty")


def import_rows(bench, tabs):
    """From the click until it is saved and every tab lists it."""
    header = "Name,Vitality,Physical,Magic,Precision,Perception,Speed\n"
    rows = "".join(f"Wolf {number},8,12,0,14,18,20\n" for number in range(ROWS))
    with bench.open("#/data") as page:
        others = [page.context.new_page() for _ in range(tabs - 1)]
        for other in others:
            other.goto(bench.built_page.as_uri() + "#/d2")
            wait_until_ready(other)
        page.bring_to_front()  # Chromium paints a tab behind another once a second.
        page.fill("#pasted", header + rows)
        page.click("#read")
        page.wait_for_selector("#apply")

        def apply():
            page.click("#apply")
            page.wait_for_selector(IDLE, state="attached")
            wait_until_saved(page)
            for other in others:
                other.get_by_text("Wolf").first.wait_for()

        return milliseconds(apply)


def measure(bench):
    yield from start_and_click(bench)
    two, one = import_rows(bench, 2), import_rows(bench, 1)
    yield Figure(f"Import {ROWS:,} rows with a second tab open", two, "ms", one, "one tab")
    browser_type, profile = bench.browser.browser_type, bench.scratch / "killed"
    kills = KILLS_A_ROUND * bench.rounds
    lost = changes_lost(browser_type, bench.built_page, profile, kills)
    yield Figure(f"Saved changes lost in {kills} kills of the browser", lost, "changes", target="0")
