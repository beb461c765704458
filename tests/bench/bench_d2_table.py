"""The d2 table in the page: actions from input to paint, at usual size and at ten times that."""

from statistics import median, quantiles

from msgspec.structs import replace

from tests.bench.harness import CLICK, Figure
from touban.d2.fight.commands import Clone
from touban.d2.fight.events import Event, Tone
from touban.d2.fight.perform import perform
from touban.d2.samples.fight import example_fight
from touban.d2.stats import Stats
from touban.dice.rolls import run
from touban.dice.sources import LocalDice
from touban.saves.kinds.d2_encounter import KIND
from touban.text import msg, translator

NOTE_FRAMES = """() => {
    window.gaps = [];
    let last = performance.now();
    const note = () => {
        gaps.push(performance.now() - last);
        last = performance.now();
        requestAnimationFrame(note);
    };
    requestAnimationFrame(note);
}"""
ODDS_READY = "#odds-working[hidden]"
NEW_ODDS = f"""() => new Promise((resolve) => {{
    const start = performance.now();
    document.querySelector("[data-field='spend.physical']:last-child").click();
    const look = () => document.querySelector("{ODDS_READY}")
        ? setTimeout(() => resolve(performance.now() - start)) : requestAnimationFrame(look);
    requestAnimationFrame(look);
}})"""
A_TURN = (
    *("#all-moves", "#all-moves", "#drawer-spend", "#drawer-spend", "#close-in", "#overrule"),
    *(".steps summary", "#roll-npcs", "#roll-rest", "#apply", "#undo", "#redo"),
    *(".fight-row.active .fight-name", "#tab-act"),
    *("#next-turn", "[data-panel=dice] #roll-rest", "[data-panel=dice] #apply"),
)
TURNS_A_ROUND = 2


def crowd(clones):
    fight = example_fight(translator("en"))
    for who in range(1, len(fight.combatants) + 1) if clones else ():
        fight = run(perform(fight, Clone(who, clones)), LocalDice()).state
    # Nobody is left to roll initiative or a movement die in the middle of the measurement.
    ready = (
        replace(
            each, initiative=each.initiative or 1, character=replace(each.character, move_roll=3)
        )
        for each in fight.combatants
    )
    return replace(fight, combatants=tuple(ready))


def giants(dice):
    fight = example_fight(translator("en"))
    stats = Stats(*[dice] * 6)
    grown = (
        replace(each, character=replace(each.character, stats=stats)) for each in fight.combatants
    )
    return replace(fight, combatants=tuple(grown))


def log_of(lines):
    line = msg("Round {round}", round=1)
    return [Event(line, Tone.RESULT if number % 8 else Tone.MOVE) for number in range(lines)]


def opened(bench, fight, log_lines=0):
    return bench.open_saved("#/d2/table/", KIND, fight, log_of(log_lines))


def play(page, turns):
    """Each click with its time."""
    for _ in range(turns):
        for selector in A_TURN:
            page.wait_for_selector(ODDS_READY, state="attached")
            if (took := page.evaluate(CLICK, selector)) is not None:
                yield selector, took


def longest_frame_of_a_drag(page):
    box = page.locator("#token-1 [data-drag]").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(NOTE_FRAMES)
    page.mouse.move(x - 120, y + 80, steps=60)
    longest = max(page.evaluate("gaps"))
    page.mouse.move(x, y)
    page.mouse.up()
    return longest


def longest_frame_during_odds(page):
    page.wait_for_selector(ODDS_READY, state="attached")
    page.click("#drawer-spend")
    page.evaluate(NOTE_FRAMES)
    page.click("[data-field='spend.physical']:last-child")
    page.click("#offers")
    page.wait_for_selector(ODDS_READY, state="attached")
    page.wait_for_selector("[data-offer]")
    return max(page.evaluate("gaps"))


def measure(bench):
    sizes = (("8 combatants", 0, 0, 50), ("80 combatants and 5,000 log lines", 9, 5000, 100))
    for size, clones, log_lines, target in sizes:
        with opened(bench, crowd(clones), log_lines) as page:
            page.wait_for_selector(ODDS_READY, state="attached")
            dragging = longest_frame_of_a_drag(page)
            times = [took for _, took in play(page, TURNS_A_ROUND * bench.rounds)]
        what = f"d2 table, {size}"
        yield Figure(f"{what}: median action", median(times))
        yield Figure(f"{what}: 95% of actions", quantiles(times, n=20)[-1], target=f"≤ {target} ms")
        yield Figure(f"{what}: longest frame of a drag", dragging, target="< 33 ms")
        yield Figure(f"{what}: slowest action", max(times))
    with opened(bench, giants(60)) as page:
        page.wait_for_selector(ODDS_READY, state="attached")
        page.click("#drawer-spend")
        times = [page.evaluate(NEW_ODDS) for _ in range(bench.rounds)]
    yield Figure("d2 table: a click to new odds at pools of 60", median(times), target="≤ 50 ms")
    with opened(bench, giants(1000)) as page:
        longest = longest_frame_during_odds(page)
    yield Figure("d2 table: longest frame while 1,000-dice odds are worked out", longest)
