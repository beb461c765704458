"""End Round and Undo, from Python and in the page, and whether a long past slows an action."""

from functools import partial
from statistics import median

from msgspec.structs import replace

from tests.bench.bench_d2_table import crowd, log_of, play
from tests.bench.bench_kq_console import A_NIGHT, last_round
from tests.bench.bench_screens import large_library
from tests.bench.harness import CLICK, Figure, milliseconds
from touban.dice.rolls import run
from touban.dice.sources import LocalDice
from touban.kq.game.commands.gm import EndRound
from touban.kq.game.perform import label, perform
from touban.saves.document import UNDO_STEPS
from touban.saves.kinds import d2_encounter, kq_game
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage
from touban.text import verbatim

STEPS = ("preview End Round", "save End Round", "undo End Round")


def night(document):
    game = document.value
    command = EndRound(game.round, again=True)
    outcomes = []
    return [
        milliseconds(lambda: outcomes.append(run(perform(game, command), LocalDice()))),
        milliseconds(
            partial(document.commit, outcomes[0].state, label(game, command), outcomes[0].events)
        ),
        milliseconds(document.undo),
    ]


def nights(bench, players):
    game, log = last_round(players, 5000)
    # The last round has no upkeep for a next day.
    game = replace(game, round=game.round - 1, just_ended=False)
    document = Library(MemoryStorage()).create(kq_game.KIND, game, log)
    timed = {"Python": [night(document) for _ in range(bench.rounds)], "Page": []}
    for _ in range(bench.rounds):
        # A new page each time, as it remembers the preview of a game that Undo brings back.
        with bench.open_saved("#/kq/table/", kq_game.KIND, game, log) as page:
            timed["Page"].append([page.evaluate(CLICK, selector) for selector in A_NIGHT])
    for where, rounds in timed.items():
        for step, times in zip(STEPS, zip(*rounds, strict=True), strict=True):
            yield Figure(f"{where}: {step}, {players} players", median(times))


def with_fight(storage, log_lines, steps):
    fight = crowd(0)
    document = Library(storage).create(d2_encounter.KIND, fight, log_of(log_lines), id="bench")
    for step in range(steps):
        document.commit(replace(fight, name=str(step)), verbatim("Rename"))
    return storage


def measure(bench):
    def mean_action(storage):
        with bench.open_stored("#/d2/table/bench", storage) as page:
            times = [took for _, took in play(page, 4)]
        return sum(times) / len(times)

    for players in (13, 130):
        yield from nights(bench, players)
    old, new = bench.medians(
        partial(mean_action, with_fight(large_library(), 5000, UNDO_STEPS)),
        partial(mean_action, with_fight(MemoryStorage(), 0, 0)),
    )
    what = "Mean d2 action with 5,000 log lines, 200 undo steps and the large library"
    yield Figure(what, old, "ms", new, "with none", "flat")
