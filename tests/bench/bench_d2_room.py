"""How long a GM's change takes to be drawn on all three phones of a live room."""

from statistics import median, quantiles

from tests.bench.effort import Hands, PageSurface
from tests.bench.effort_d2_live import ATTACK, seat_players, tap
from tests.bench.harness import Figure
from tests.rooms import Profiles

CHANGES_A_ROUND = 6
QUIET_MILLISECONDS = 400
# The pages share one machine, and so one clock.
WATCH = """() => { window.drawn = new Promise((resolve) =>
    new MutationObserver((_, watcher) => {
        watcher.disconnect();
        requestAnimationFrame(() => setTimeout(() => resolve(Date.now())));
    }).observe(document.getElementById("latest"), { attributeFilter: ["hidden"] })) }"""
CLICK = """(id) => new Promise((resolve) => {
    const start = Date.now();
    document.getElementById(id).click();
    requestAnimationFrame(() => setTimeout(() => resolve([start, Date.now()])));
})"""


def samples(bench, broker):
    """Undo and redo an attack, and give the time to the GM's own paint and to the last phone's."""
    with Profiles(bench.browser, bench.built_page, bench.scratch, broker) as profiles:
        page = profiles.open("#/d2/table/example")
        profiles.open_room(page)
        gm = Hands(PageSurface(page))
        phones = seat_players(gm, lambda link: Hands(PageSurface(profiles.open(link, phone=True))))
        tap(phones["Lin Shuang"], ATTACK)
        gm.click("#apply")
        for change in range(CHANGES_A_ROUND * bench.rounds):
            page.wait_for_timeout(QUIET_MILLISECONDS)
            for phone in profiles.pages[1:]:
                phone.evaluate(WATCH)
            start, painted = page.evaluate(CLICK, "redo" if change % 2 else "undo")
            last = max(phone.evaluate("drawn") for phone in profiles.pages[1:])
            yield painted - start, last - start


def measure(bench):
    for broker in ("amqtt", "nats"):
        own, everywhere = zip(*samples(bench, broker), strict=True)
        what = f"d2 room on {broker}: a change is on all three phones"
        slow_own, slow = (quantiles(each, n=20)[-1] for each in (own, everywhere))
        yield Figure(f"{what}, median", median(everywhere), "ms", median(own), "the GM’s page")
        yield Figure(f"{what}, 95th percentile", slow, "ms", slow_own, "the GM’s page", "≤ 150 ms")
