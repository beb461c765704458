"""Everyday clicks on a slowed CPU, from click to paint, against the first release."""

from statistics import median, quantiles

from tests.bench.harness import CLICK, Figure
from tests.bench.release import FIRST_RELEASE, released_page

SLOWDOWN = 4
LAPS_A_ROUND = 2
# A person's pause, in which a page may finish what it put off.
PAUSE_MILLISECONDS = 100
ROLL_AND_APPLY = ("#roll-rest", "#apply")
# Each lap ends where it began. Both versions must offer every control.
LAPS = {
    "d2 sheet": (
        "#/d2/example",
        (
            *("[data-do='play.advantage']:last-child", "#undo", "#redo"),
            *("[data-do='play.advantage']:first-child", "#undo", "#undo"),
            *("[data-do=tab][data-value=edit]", "[data-do=tab][data-value=play]"),
        ),
    ),
    "KQ sheet": (
        "#/kq/example",
        (
            *(
                "[data-gauge=hp] button",
                "[data-gauge=ap] button",
                "#undo",
                "#redo",
                "#undo",
                "#undo",
            ),
            *("[data-do=tab]:nth-child(2)", "[data-do=tab]:first-child"),
        ),
    ),
    "d2 table": (
        "#/d2/table/example",
        (
            *("#all-moves", "#all-moves", *ROLL_AND_APPLY, "#undo", "#redo"),
            *("#next-turn", "#undo", "#undo"),
        ),
    ),
    "KQ console": (
        "#/kq/table/example",
        (
            *("#roster li:nth-child(2) button", "[data-do=begin][data-value=Search]"),
            *(*ROLL_AND_APPLY, "#undo", "#tab-orders", "#tab-reports", "#tab-play"),
            "#roster li:first-child button",
        ),
    ),
}


def lap(page, selectors):
    for selector in selectors:
        page.wait_for_timeout(PAUSE_MILLISECONDS)
        took = page.evaluate(CLICK, selector)
        assert took is not None, f"{page.url} does not offer {selector}"
        yield took


def both_versions(bench, address, selectors):
    """The times of this version and of the release, which take turns after a lap to warm up."""
    with bench.open(address) as ours, bench.open(address, url=released_page().as_uri()) as theirs:
        times = {ours: [], theirs: []}
        for page in times:
            page.context.grant_permissions(["clipboard-write"])
            list(lap(page, selectors))
        devtools = {page: page.context.new_cdp_session(page) for page in times}
        for _ in range(LAPS_A_ROUND * bench.rounds):
            for page, taken in times.items():
                # Throttling keeps a core busy even in an idle page.
                devtools[page].send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
                taken += lap(page, selectors)
                devtools[page].send("Emulation.setCPUThrottlingRate", {"rate": 1})
        return list(times.values())


def nearly_all(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def measure(bench):
    def figure(what, summary, ours, theirs, target=""):
        what = f"Click to paint, CPU slowed {SLOWDOWN} times: {what}"
        return Figure(what, summary(ours), "ms", summary(theirs), FIRST_RELEASE, target)

    all_ours, all_theirs = [], []
    for name, (address, selectors) in LAPS.items():
        ours, theirs = both_versions(bench, address, selectors)
        yield figure(f"{name}, 95th percentile", nearly_all, ours, theirs)
        all_ours += ours
        all_theirs += theirs
    yield figure("all four, median", median, all_ours, all_theirs)
    yield figure("all four, 95th percentile", nearly_all, all_ours, all_theirs, "≤ 0.5")
