"""The KQ console in the page: actions from input to paint, at usual size and at ten times that."""

from statistics import median, quantiles

from msgspec.structs import replace

from tests.bench.harness import CLICK, Figure
from tests.kq.game.simulation import new_game, play
from touban.dice.rolls import run
from touban.dice.sources import LocalDice
from touban.kq.game.commands import gm
from touban.kq.game.perform import perform
from touban.saves.kinds.kq_game import KIND

ROLL_AND_APPLY = ("#roll-rest", "#apply")
A_TURN = (
    "#next-step",
    *("[data-do=begin][data-value=Move]", "#field-to label:last-child input", *ROLL_AND_APPLY),
    *("[data-do=begin][data-value=Search]", *ROLL_AND_APPLY),
    *("[data-do=begin][data-value=Attack]", *ROLL_AND_APPLY),
    *("#undo", "#redo", "#finish-order"),
)
A_LOOK_AROUND = (
    *("#tab-orders", "#tab-map", ".area:not(.chosen)", "#tab-reports", "#send-report"),
    *("#next-report", "#tab-game", "#tab-play", "#roster li:last-child button"),
    *("[data-do='opened.page'][data-value=edit]", "[data-do='opened.page'][data-value=act]"),
)
A_NIGHT = ("#end-round", "#apply", "#undo")
TURNS_A_ROUND = 2


def last_round(players, log_lines):
    """A played game in round 18, with everyone brought back to life and their orders in."""
    game, log = new_game(players), []
    for _, outcome in play(game):
        if outcome.state.round == game.settings.rounds or len(log) >= log_lines:
            break
        game = outcome.state
        log += outcome.events
    for player in game.players:
        for command in (
            gm.Overrule(player.id, hp=1000, ap=8, cp=6, satiety=500),
            gm.ReceiveOrder(player.id, "Go next door, search, and attack whoever is there."),
            *([gm.MarkSent(player.id)] if player.id % 2 else []),
        ):
            outcome = run(perform(game, command), LocalDice())
            game = outcome.state
            log += outcome.events
    return replace(game, round=game.settings.rounds, fights=()), log


def clicks(page, rounds):
    """Each click with its time."""
    for selector in (A_TURN * TURNS_A_ROUND + A_LOOK_AROUND + A_NIGHT) * rounds:
        if (took := page.evaluate(CLICK, selector)) is not None:
            yield selector, took


def measure(bench):
    for players, target in ((13, 50), (130, 100)):
        game, log = last_round(players, 5000)
        with bench.open_saved("#/kq/table/", KIND, game, log) as page:
            times = [took for _, took in clicks(page, bench.rounds)]
        what = f"KQ console, {players} players and {len(log):,} log lines"
        yield Figure(f"{what}: median action", median(times))
        yield Figure(f"{what}: 95% of actions", quantiles(times, n=20)[-1], target=f"≤ {target} ms")
        yield Figure(f"{what}: slowest action", max(times))
