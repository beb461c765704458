"""One fight, played to its end by `perform`."""

from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.fight.commands import NextTurn, Start
from touban.d2.fight.odds.steps import Steps
from touban.d2.fight.perform import perform
from touban.d2.fight.simulate.tactics import MOST_ROUNDS, QUIET_ROUNDS, wishes
from touban.d2.fight.state import Encounter, Side
from touban.d2.statuses.states import Life
from touban.dice.rolls import Source, run
from touban.errors import RuleError
from touban.grid.terrain import Feature, Terrain


class PlayedFight(Struct, frozen=True):
    """How one fight went for the party. `down` and `dead` hold the ids of combatants."""

    won: bool
    stalemate: bool
    rounds: int
    down: frozenset[int]
    dead: frozenset[int]


def sides_standing(encounter: Encounter) -> set[Side]:
    """List the sides that have someone awake and in the fight."""
    return {each.side for each in encounter.combatants if each.standing}


def play(encounter: Encounter, dice: Source, start: Start) -> Steps[PlayedFight]:
    """Play on from where a fight stands, pausing after each command. `start` opens a new one."""
    plan = (line.replace(Feature.DOOR, Feature.OPEN_DOOR) for line in encounter.terrain.lines)
    shown = tuple(replace(each, hidden=False) for each in encounter.combatants)
    encounter = replace(encounter, terrain=Terrain(tuple(plan)), combatants=shown)
    if not encounter.begun:
        encounter = run(perform(encounter, start), dice).state
    first = last_harm = max(1, encounter.round)
    lowest = {each.id: each.character.hp for each in encounter.combatants}
    while len(sides := sides_standing(encounter)) > 1 and Side.PARTY in sides:
        if encounter.round >= min(last_harm + 1 + QUIET_ROUNDS, first + MOST_ROUNDS):
            break
        yield
        encounter = _follow_tactics(encounter, dice)
        for each in encounter.combatants:
            if (hp := each.character.hp) < lowest[each.id]:
                lowest[each.id], last_harm = hp, encounter.round
    rounds = max(1, encounter.round) - first + 1
    won = sides == {Side.PARTY}
    stalemate = Side.PARTY in sides and not won
    dead = yield from _count_the_dead(encounter, sides, dice)
    down = (who for who, hp in lowest.items() if not hp)
    return PlayedFight(won, stalemate, rounds, dead.union(down), dead)


def _follow_tactics(encounter: Encounter, dice: Source) -> Encounter:
    for command in wishes(encounter):
        with suppress(RuleError):
            return run(perform(encounter, command), dice).state
    return run(perform(encounter, NextTurn()), dice).state


def _count_the_dead(encounter: Encounter, helped: set[Side], dice: Source) -> Steps[frozenset[int]]:
    """A side with anyone on their feet helps its dying. The others are left to their saves."""
    safe = {each.id for each in encounter.combatants if each.side in helped} - _dead(encounter)
    while any(each.character.dying and each.id not in safe for each in encounter.combatants):
        yield
        encounter = run(perform(encounter, NextTurn()), dice).state
    return _dead(encounter) - safe


def _dead(encounter: Encounter) -> frozenset[int]:
    everyone = encounter.combatants
    return frozenset(each.id for each in everyone if each.character.fate.life is Life.DEAD)
