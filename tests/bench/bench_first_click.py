"""The first click on a page that has only just been painted, against the same click later."""

import json
from functools import partial
from statistics import median

from tests.bench.harness import Figure

CLICKS = {
    "d2 sheet, copy a macro": ("#/d2/example", "[data-do='play.use']"),
    "d2 sheet, a change": ("#/d2/example", "[data-do='play.stance'][aria-pressed=false]"),
    "KQ sheet, a change": ("#/kq/example", ".stepper button:not(:disabled)"),
    "d2 table, next turn": ("#/d2/table/example", "#next-turn"),
}
LATER_CLICKS = 5
# Every click follows a paint, so each has as long to wait for the next frame.
PLAY = """new MutationObserver(async () => {
    const [selector, pause, later] = ARGUMENTS;
    const painted = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const wait = (time) => new Promise((resolve) => setTimeout(resolve, time));
    const times = [];
    if (pause) await wait(pause);
    for (let click = 0; click <= later; click++) {
        await painted();
        const control = document.querySelector(selector);
        const { startTime } = performance.mark(`click ${click}`);
        control.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
        await painted();
        times.push(performance.mark(`paint ${click}`).startTime - startTime);
        await wait(click ? 100 : 1000);
    }
    window.clickTimes = times;
}).observe(document, { subtree: true, attributeFilter: ["data-ready"] })"""


def first_and_later(bench, address, selector, pause):
    """From click to paint: the first and a later one by the clock, then both in CPU time."""
    times = []

    def play():
        script = PLAY.replace("ARGUMENTS", json.dumps([selector, pause, LATER_CLICKS]))
        with bench.open(address, prepare=script) as page:
            page.context.grant_permissions(["clipboard-write"])
            times.extend(
                page.wait_for_function("() => window.clickTimes", polling=500).json_value()
            )

    marks = bench.cpu_times(play)
    cpu = [marks[f"paint {click}"] - marks[f"click {click}"] for click in range(len(times))]
    return [times[0], median(times[1:]), cpu[0], median(cpu[1:])]


def measure(bench):
    for name, click in CLICKS.items():
        at_once, paused = bench.medians(
            *(partial(first_and_later, bench, *click, pause) for pause in (0, 1000))
        )
        for when, (first, later, cpu, later_cpu) in (("at once", at_once), ("after 1 s", paused)):
            yield Figure(f"{name}: first click, {when}", first, "ms", later, "later", "≤ 2")
            yield Figure("The same, in CPU time", cpu, "ms", later_cpu, "later")
