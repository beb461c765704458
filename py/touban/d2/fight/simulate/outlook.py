"""What many playings of a fight say about it, and how sure that is."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from random import Random

from msgspec import Struct

from touban.d2.fight.commands import Start
from touban.d2.fight.odds.steps import Steps, finish
from touban.d2.fight.simulate.play import PlayedFight, play, sides_standing
from touban.d2.fight.state import Encounter, Side
from touban.dice.sources import LocalDice
from touban.errors import InputError, RuleError
from touban.text import Text, msg

_Z = 1.96  # Standard errors either side that hold the truth 19 times in 20
_NO_AMBUSH = Start()


class Estimate(Struct, frozen=True):
    """A value as it was seen, and the range that holds the true one 19 times in 20."""

    value: float
    low: float
    high: float

    @property
    def error(self) -> float:
        """The further of the range's two ends from the value."""
        return max(self.value - self.low, self.high - self.value)


def share(times: int, fights: int) -> Estimate:
    """Estimate a chance by Wilson's interval, which still has a width when `times` is none."""
    middle = times + _Z**2 / 2
    half = _Z * sqrt(times * (fights - times) / fights + _Z**2 / 4)
    low, high = ((middle + side) / (fights + _Z**2) for side in (-half, half))
    return Estimate(times / fights, max(0.0, low), min(1.0, high))


class Outlook(Struct, frozen=True):
    """The party's prospects. `down` and `dies` hold every combatant, by id."""

    fights: int
    win: Estimate
    stalemate: Estimate
    any_down: Estimate
    any_death: Estimate
    rounds: Estimate
    down: dict[int, Estimate]
    dies: dict[int, Estimate]


def why_no_simulation(encounter: Encounter) -> Text | None:
    """Refuse a fight that has not a party and a foe on their feet."""
    sides = sides_standing(encounter)
    if Side.PARTY in sides and len(sides) > 1:
        return None
    return msg("Both the party and a foe must have someone standing.")


class Simulation:
    """Plays one fight over and over. Each playing has dice of its own, made from `seed`."""

    def __init__(self, encounter: Encounter, seed: int = 1, start: Start = _NO_AMBUSH) -> None:
        if reason := why_no_simulation(encounter):
            raise RuleError(reason)
        self._encounter, self._seed, self._start = encounter, seed, start
        self.endings: list[PlayedFight] = []

    def play_one(self) -> Steps[None]:
        """Add an ending. Giving up halfway changes nothing."""
        dice = LocalDice(Random(f"{self._seed}/{len(self.endings)}"))
        self.endings.append((yield from play(self._encounter, dice, self._start)))

    def outlook(self) -> Outlook:
        """Sum up the endings so far, of which there must be one."""
        endings, everyone = self.endings, self._encounter.combatants
        party = {each.id for each in everyone if each.side is Side.PARTY}
        # Those who lay there from the start are not this fight's toll.
        upright = party.intersection(each.id for each in everyone if each.character.hp)
        living = party.difference(each.id for each in everyone if each.character.gone)

        def chance(happened: Iterator[object]) -> Estimate:
            return share(sum(map(bool, happened)), len(endings))

        def by_combatant(ids: Iterator[int]) -> dict[int, Estimate]:
            times = Counter(ids)
            return {each.id: share(times[each.id], len(endings)) for each in everyone}

        return Outlook(
            fights=len(endings),
            win=chance(each.won for each in endings),
            stalemate=chance(each.stalemate for each in endings),
            any_down=chance(each.down & upright for each in endings),
            any_death=chance(each.dead & living for each in endings),
            rounds=_mean([each.rounds for each in endings]),
            down=by_combatant(who for each in endings for who in each.down),
            dies=by_combatant(who for each in endings for who in each.dead),
        )


def _mean(rounds: list[int]) -> Estimate:
    mean = sum(rounds) / len(rounds)
    if len(rounds) == 1:
        return Estimate(mean, 0, 2 * mean)
    variance = sum((each - mean) ** 2 for each in rounds) / (len(rounds) - 1)
    error = _Z * sqrt(variance / len(rounds))
    return Estimate(mean, mean - error, mean + error)


def simulate(
    encounter: Encounter, fights: int = 400, seed: int = 1, start: Start = _NO_AMBUSH
) -> Outlook:
    """Play a fight to its end so many times. The same seed gives the same outlook.

    `start` names any ambushers of a fight that has not begun.
    """
    if fights < 1:
        raise InputError(msg("Play at least one fight."))
    simulation = Simulation(encounter, seed, start)
    for _ in range(fights):
        finish(simulation.play_one())
    return simulation.outlook()
