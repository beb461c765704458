"""The clicks, keys and pastes that whole jobs take in the built page. The worst round counts."""

from contextlib import ExitStack
from tempfile import TemporaryDirectory

from tests.bench.effort import Hands, PageSurface, PanelSurface, all_jobs
from tests.bench.harness import Figure
from tests.browser.roll20 import open_table
from tests.relays import Served

# The page rolls its own dice, so the counts vary, though far less than timings do.
MOST_ROUNDS = 3


def play(bench, job):
    with ExitStack() as pages:
        url = pages.enter_context(Served(bench.built_page, bench.scratch)).url if job.live else None
        extension = bench.built_extension if job.linked else None

        def open_page(address, storage=None):
            if job.linked:
                profile = pages.enter_context(TemporaryDirectory())
                table = pages.enter_context(open_table(bench.playwright, extension, profile))
                editor = table.editor()
                return Hands(PanelSurface(table.linked(address, storage), editor))
            page = bench.open_stored(address, storage) if storage else bench.open(address, url=url)
            return Hands(PageSurface(pages.enter_context(page)))

        hands = job.play(open_page)
    return hands.presses, hands.pastes


def measure(bench):
    for job in all_jobs():
        rounds = [play(bench, job) for _ in range(min(bench.rounds, MOST_ROUNDS))]
        counts = map(max, zip(*rounds, strict=True))
        limits = job.most_presses, job.most_pastes
        units = "clicks or keys", "pastes"
        for unit, count, before, most in zip(units, counts, job.before, limits, strict=True):
            yield Figure(job.what, count, unit, before, "first release", f"≤ {most}")
