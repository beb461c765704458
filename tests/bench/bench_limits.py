"""The longest frame that the largest inputs cause, in the main thread's CPU time.

Each case has a new page, so it includes loading the code. CPU time is what the clock would show
on an idle machine.
"""

import json
from itertools import cycle, islice
from random import Random

from msgspec.structs import replace

from tests.bench.bench_bridge import MESSAGE, PASTE, PLATFORM
from tests.bench.bench_d2_table import A_TURN, crowd
from tests.bench.bench_kq_console import A_LOOK_AROUND, A_NIGHT, last_round
from tests.bench.bench_transfer import IDLE, chat_of, library_of
from tests.bench.harness import CLICK, Figure
from tests.browsers import wait_until_saved
from tests.saves.finished import write_rows, write_workbook
from tests.saves.formats import FIXTURES
from touban.d2.character import Character
from touban.d2.fight.state import MAX_COMBATANTS
from touban.d2.stats import MAX_STAT, Stats
from touban.macros.chat import MAX_CHAT_LENGTH
from touban.saves.files import write_everything
from touban.saves.kinds import d2_character, d2_encounter, kq_game
from touban.saves.library import Library
from touban.saves.limits import MAX_DOCUMENTS
from touban.saves.rows.d2 import CHARACTERS
from touban.saves.storage.backend import MemoryStorage
from touban.text import translator

ENGLISH = translator("en")


def strangers(count):
    random = Random(1)
    return [
        Character(f"Wolf {number}", stats=Stats(*(random.randint(1, 60) for _ in range(6))))
        for number in range(count)
    ]


def old_game(log_lines):
    file = json.loads((FIXTURES / "kq_game.v1.json").read_bytes())
    [game] = file["documents"]
    game["log"] = list(islice(cycle(game["log"]), log_lines))
    return json.dumps(file).encode()


def longest_frame(bench, page, what, work):
    bench.browser.start_tracing(page=page, categories=["toplevel"])
    work()
    page.wait_for_selector(IDLE, state="attached", timeout=0)
    wait_until_saved(page)
    events = json.loads(bench.browser.stop_tracing())["traceEvents"]
    threads = {
        (each["pid"], each["tid"])
        for each in events
        if each["args"].get("name") == "CrRendererMain"
    }
    longest = max(each.get("tdur", 0) for each in events if (each["pid"], each["tid"]) in threads)
    return Figure(f"Longest frame: {what}", longest / 1000, target="≤ 200 ms")


def clicking(page, *selectors):
    return lambda: [page.evaluate(CLICK, selector) for selector in selectors]


def imports(bench, what, content, export=""):
    path = bench.scratch / "large"
    path.write_bytes(content)

    def read():
        page.set_input_files("input[type=file]", path)
        page.wait_for_selector("#apply", timeout=0)

    with bench.open("#/data") as page:
        yield longest_frame(bench, page, f"read {what}", read)
        yield longest_frame(bench, page, "import that", clicking(page, "#apply"))
        if export:
            yield longest_frame(bench, page, "export that", clicking(page, export))


def files(bench):
    many = strangers(MAX_DOCUMENTS)
    workbook, rows = (write(CHARACTERS, many, ENGLISH) for write in (write_workbook, write_rows))
    yield from imports(bench, f"a workbook of {len(many):,} rows", workbook, "[data-format=xlsx]")
    yield from imports(bench, f"{len(many):,} CSV rows", rows)
    yield from imports(bench, "1,500 share codes", chat_of(many[:1500]).encode())
    file = write_everything(library_of(many[:1500], 20_000)).encode()
    yield from imports(
        bench, "a file of 1,500 saves and 20,000 log lines", file, "#save-everything"
    )
    yield from imports(bench, "a version 1 game of 5,000 log lines", old_game(5000))


def tables(bench):
    fight = crowd(MAX_COMBATANTS // len(crowd(0).combatants) - 1)
    size = len(fight.combatants)
    with bench.open_saved("#/d2/table/", d2_encounter.KIND, fight) as page:
        yield longest_frame(bench, page, f"a turn at a d2 table of {size}", clicking(page, *A_TURN))
    with bench.open_saved("#/macros/d2/table/", d2_encounter.KIND, fight) as page:
        download = clicking(page, PLATFORM.format("foundry"), "[data-do=installer]")
        yield longest_frame(bench, page, f"the Foundry pack of {size}", download)
    game, log = last_round(130, 5000)
    game = replace(game, round=game.round - 1, just_ended=False)
    with bench.open_saved("#/kq/table/", kq_game.KIND, game, log) as page:
        night = clicking(page, *A_LOOK_AROUND, *A_NIGHT)
        yield longest_frame(bench, page, "every tab and End Round, 130 KQ players", night)


def others(bench):
    chat = MESSAGE * (MAX_CHAT_LENGTH // len(MESSAGE))
    with bench.open("#/d2/table/example") as page:
        what = f"paste {len(chat):,} characters of chat"
        yield longest_frame(bench, page, what, lambda: page.evaluate(PASTE, chat))
    storage = MemoryStorage()
    for id in "ab":
        giant = Character(id, stats=Stats(*[MAX_STAT] * 6))
        Library(storage).create(d2_character.KIND, giant, id=id)
    with bench.open_stored("#/d2", storage) as page:
        what = f"the grapple check with pools of {MAX_STAT:,}"
        visit = "location.hash = '#/d2/grapple?grappler_id=a&target_id=b'"
        yield longest_frame(bench, page, what, lambda: page.evaluate(visit))


def measure(bench):
    for cases in (files, tables, others):
        yield from cases(bench)
