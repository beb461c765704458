"""Exact d2 odds on the host's Python, beside icepool and dyce. No run keeps a cache."""

import warnings
from functools import partial
from itertools import pairwise
from time import process_time
from timeit import repeat

from tests.bench.harness import Figure
from tests.d2.fight.peers import by_dyce, by_icepool, chances, with_effect_by_dyce
from touban.d2.character import Character
from touban.d2.fight.attempts import attempt_of
from touban.d2.fight.commands import Act
from touban.d2.fight.odds.blow import BlowPools, blow_damage
from touban.d2.fight.odds.forecast import forecast, offers
from touban.d2.fight.odds.steps import finish
from touban.d2.fight.state import Combatant, Encounter
from touban.d2.settings import Settings
from touban.d2.stats import Stats
from touban.dice.odds import chance_to_beat, distribution, quick_chance_to_beat
from touban.dice.pool import Dice

TARGETS = {15: 4.7, 60: 10, 200: 14}  # Times as fast as dyce
RUNS = 3
ADVANTAGE = {"the hit": (0, 0), "hit and damage": (1, 0), "hit, damage and defence": (2, -1)}


def by_touban(hit, evasion, *pools):
    distribution.cache_clear()
    return finish(finish(blow_damage(BlowPools(*pools))).given(chance_to_beat(hit, evasion))).ways


def least_time(work):
    """CPU milliseconds. The least of a few runs, as the shortest take a tenth of one."""
    return 1000 * min(repeat(work, timer=process_time, repeat=RUNS, number=1))


def with_effect_by_touban(*pools, needed):
    ways = by_touban(*pools)
    return ways, chance_to_beat(*pools[:2]) * quick_chance_to_beat(*pools[2:4], needed)


def with_effect(bench, size):
    pools = pools_of(size, *ADVANTAGE["hit, damage and defence"])
    works = [
        partial(work, *pools, needed=5) for work in (with_effect_by_touban, with_effect_by_dyce)
    ]
    ours, theirs = ((chances(ways), effect) for ways, effect in (work() for work in works))
    assert ours == theirs, "the two results differ"
    touban, dyce = bench.medians(*(partial(least_time, work) for work in works))
    what = "The same, and the chance of a technique’s effect"
    return Figure(what, touban, "ms", dyce, "dyce", f"≤ {1 / TARGETS[size]:.3f}")


def pools_of(size, ours, theirs):
    return (
        *(Dice(size + 1, advantage=1), Dice(size - 1)),
        *(Dice(size + 4, advantage=ours), Dice(size, advantage=theirs)),
        *(Dice(size + 3), Dice(size - 2)),
    )


def against_peers(bench, size, rolls):
    pools = pools_of(size, *ADVANTAGE[rolls])
    contenders = [partial(work, *pools) for work in (by_touban, by_icepool, by_dyce)]
    first, *others = (chances(work()) for work in contenders)
    assert others == [first, first], "the three distributions differ"
    touban, icepool, dyce = bench.medians(*(partial(least_time, work) for work in contenders))
    fastest = min((icepool, "icepool"), (dyce, "dyce"))
    what = f"Damage distribution, pools of {size}, advantage on {rolls}"
    return Figure(what, touban, "ms", *fastest, f"≤ {1 / TARGETS[size]:.3f}")


def panel_steps(size, everywhere):
    """How long each step of the whole panel takes, in milliseconds."""
    fighter = Character(stats=Stats(size // 3, *[size] * 5))
    encounter = Encounter(
        settings=Settings(advantage_on_every_roll=everywhere),
        combatants=(Combatant(1, fighter), Combatant(2, fighter)),
    )
    attempt = attempt_of(encounter, Act(1, targets=(2,), advantage=1))
    distribution.cache_clear()
    times = [process_time()]
    for steps in (forecast(attempt, 2), offers(attempt, 2)):
        times += [process_time() for _ in steps]
        times.append(process_time())
    return [1000 * (end - start) for start, end in pairwise(times)]


def panel(bench, what, size, summary, *, everywhere=False, target=""):
    (value,) = bench.medians(lambda: summary(panel_steps(size, everywhere)))
    return Figure(f"Odds panel, pools of {size:,}{what}", value, target=target)


def measure(bench):
    warnings.filterwarnings("ignore", ".*is experimental")
    for size in TARGETS:
        for rolls in ADVANTAGE:
            yield against_peers(bench, size, rolls)
        yield with_effect(bench, size)
    yield panel(bench, "", 60, sum, target="10 ms")
    yield panel(bench, "", 1000, sum)
    yield panel(bench, ", longest step", 1000, max)
    yield panel(bench, ", advantage on every roll", 1000, sum, everywhere=True)
    yield panel(bench, ", advantage on every roll, longest step", 1000, max, everywhere=True)
