"""Everyday clicks on a slowed CPU, from click to paint, against the first release."""

from itertools import chain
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
MARKED_CLICK = f"""async ([selector, place]) => {{
    performance.mark(`click ${{place}}`);
    const took = await ({CLICK})(selector);
    performance.mark(`paint ${{place}}`);
    return took;
}}"""


def lap(page, selectors):
    for place, selector in enumerate(selectors):
        page.wait_for_timeout(PAUSE_MILLISECONDS)
        took = page.evaluate(MARKED_CLICK, [selector, place])
        assert took is not None, f"{page.url} does not offer {selector}"
        yield took


def cpu_lap(bench, page, selectors):
    marks = bench.cpu_times(lambda: list(lap(page, selectors)))
    return [marks[f"paint {place}"] - marks[f"click {place}"] for place in range(len(selectors))]


def both_versions(bench, address, selectors):
    """The times of this version and of the release, which take turns after a lap to warm up.

    Then their CPU times, not slowed: slowing spins by the clock, so it multiplies any other load.
    """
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
        cpu_times = {ours: [], theirs: []}
        for page in [*cpu_times] * bench.rounds:
            cpu_times[page] += cpu_lap(bench, page, selectors)
        return *times.values(), *cpu_times.values()


def nearly_all(times):
    return quantiles(times, n=20, method="inclusive")[-1]


def measure(bench):
    def figure(what, summary, ours, theirs, target=""):
        what = f"Click to paint, CPU slowed {SLOWDOWN} times: {what}"
        return Figure(what, summary(ours), "ms", summary(theirs), FIRST_RELEASE, target)

    screens = []
    for name, (address, selectors) in LAPS.items():
        screens.append(times := both_versions(bench, address, selectors))
        yield figure(f"{name}, 95th percentile", nearly_all, *times[:2])
    ours, theirs, our_cpu, their_cpu = (list(chain(*each)) for each in zip(*screens, strict=True))
    for name, summary, target in (("median", median, ""), ("95th percentile", nearly_all, "≤ 0.5")):
        yield figure(f"all four, {name}", summary, ours, theirs, target)
        what = "The same, not slowed, in CPU time"
        yield Figure(what, summary(our_cpu), "ms", summary(their_cpu), FIRST_RELEASE)
