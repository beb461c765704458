"""The exact damage of a blow that has hit, and how soon such blows bring a target down."""

from fractions import Fraction
from itertools import islice
from math import nextafter
from operator import mul
from typing import TypeAlias

from msgspec import Struct

from touban.d2.fight.attack import damage as rules
from touban.d2.fight.attack.damage import Share
from touban.d2.fight.odds.steps import Steps
from touban.d2.settings import Settings
from touban.dice.odds import Distribution, opposed, winning_margins
from touban.dice.pool import Dice

_NEGLIGIBLE = 1e-18
_AMOUNTS_A_STEP = 200
_SUMS_A_STEP = 50
_WORK_A_STEP = 1_000_000  # A margin costs about the square of the largest pool.

# Each thing that a winning margin can be multiplied by, with its ways
_Factors: TypeAlias = list[tuple[Share, int]]


class BlowPools(Struct, frozen=True):
    """The dice of a blow. A win by `ceiling` or more is counted as dealing nothing."""

    attack: Dice
    defence: Dice
    speed: Dice
    defender_speed: Dice
    settings: Settings = Settings()
    share: Share = rules.UNCHANGED
    ceiling: int | None = None


class DamageOdds(Struct, frozen=True):
    """`ways[n]` of the `throws` deal n damage. Amounts that cannot come up are left out."""

    ways: dict[int, int]
    throws: int

    @property
    def mean(self) -> Fraction:
        return Fraction(sum([damage * ways for damage, ways in self.ways.items()]), self.throws)

    def chance_below(self, amount: int) -> Fraction:
        """Give the chance of less damage than this."""
        return Fraction(
            sum([ways for damage, ways in self.ways.items() if damage < amount]), self.throws
        )

    def given(self, chance: Fraction) -> Steps["DamageOdds"]:
        """Give the damage of a blow that lands only with this chance."""
        lands, tries = chance.as_integer_ratio()
        # The misses join the zeros, which leaves the amounts in order.
        scaled, amounts = {0: 0}, iter(self.ways.items())
        for _ in range(0, len(self.ways) if lands else 0, _AMOUNTS_A_STEP):
            for damage, ways in islice(amounts, _AMOUNTS_A_STEP):
                scaled[damage] = ways * lands
            yield
        scaled[0] += self.throws * (tries - lands)
        if not scaled[0]:
            del scaled[0]
        return DamageOdds(scaled, self.throws * tries)


def blow_damage(blow: BlowPools) -> Steps[DamageOdds]:
    """Count the throws that deal each amount of damage, in short slices."""
    attack, defence = opposed(blow.attack, blow.defence)
    yield
    speed, defender_speed = opposed(blow.speed, blow.defender_speed)
    yield
    speed_throws = speed.throws * defender_speed.throws
    factors = _speed_ways(speed, defender_speed, blow)
    yield
    margins, wins = winning_margins(blow.attack, blow.defence)
    if blow.ceiling:
        margins = range(margins.start, min(margins.stop, blow.ceiling))
    ways = [count * speed_throws for count in _chip_ways(attack, defence, blow.share)]
    ways += [0] * 2 * margins.stop  # No factor is as high as two.
    at_once = 1 + _WORK_A_STEP // max(len(attack.ways), len(defence.ways), len(speed.ways)) ** 2
    for first in range(0, len(margins), at_once):
        some, counts = margins[first : first + at_once], list(islice(wins, at_once))
        for factor, speeds in factors:
            for damage, count in zip(rules.won_damages(some, factor), counts, strict=False):
                ways[damage] += count * speeds
        yield
    if blow.settings.never_below_chip:
        for margin in margins:
            if not _raise_to_chip(ways, margin, factors, blow):
                break
            yield
    throws = attack.throws * defence.throws * speed_throws
    ways[0] += throws - sum(ways)
    return DamageOdds({damage: count for damage, count in enumerate(ways) if count}, throws)


def _speed_ways(ours: Distribution, theirs: Distribution, blow: BlowPools) -> _Factors:
    faster = ours.ways_over(theirs, rules.keeping_up(ours.totals))
    not_slower = ours.ways_over(theirs, rules.outpacing(ours.totals))
    factors: _Factors = [
        (blow.settings.speed_bonus, faster),
        (rules.UNCHANGED, not_slower - faster),
        (rules.SLOWED, ours.throws * theirs.throws - not_slower),
    ]
    return factors if blow.share == 1 else [(factor * blow.share, ways) for factor, ways in factors]


def _chip_ways(attack: Distribution, defence: Distribution, share: Share) -> list[int]:
    """Count the throws in which the defence holds and is chipped, by damage."""
    chips, totals = [0] * (rules.CHIP_CAP + 1), attack.totals
    for damage, ways, unblocked, beaten in zip(
        rules.chip_damages(totals, share),
        attack.ways,
        defence.ways_below(rules.blocking(totals)),
        defence.ways_below(totals),
        strict=True,
    ):
        chips[damage] += ways * (unblocked - beaten)
    return chips


def _raise_to_chip(ways: list[int], margin: int, factors: _Factors, blow: BlowPools) -> bool:
    """Move the wins by one margin up to chip damage. Returns whether any could be below it."""
    attack, defence = opposed(blow.attack, blow.defence)
    beaten, wins = dict(defence.items()), [0] * (rules.CHIP_CAP + 1)
    chips = rules.chip_damages(attack.totals, blow.share)
    for (total, count), chip in zip(attack.items(), chips, strict=True):
        wins[chip] += count * beaten.get(total - margin, 0)
    damages = [(rules.won_damage(margin, factor), speeds) for factor, speeds in factors]
    for damage, speeds in damages:
        for chip in range(damage + 1, len(wins)):
            ways[damage] -= wins[chip] * speeds
            ways[chip] += wins[chip] * speeds
    return min(damages)[0] < rules.CHIP_CAP


def drop_chances(damage: DamageOdds, hp: int, attacks: int) -> Steps[tuple[float, ...]]:
    """Work out the chance of 0 HP within 1, 2… `attacks` attacks.

    Wounds on the way are ignored, so floats are close enough.
    """
    chances = {amount: ways / damage.throws for amount, ways in damage.ways.items()}
    likely = max(amount for amount, chance in chances.items() if chance > _NEGLIGIBLE)
    # Reversed, so that each sum of a convolution is one product of two slices.
    blows = [chances.get(amount, 0.0) for amount in range(min(likely, hp - 1), -1, -1)]
    least, most = min(damage.ways), max(damage.ways)
    standing, found = [1.0], []
    for made in range(1, attacks + 1):
        standing = yield from _after_blow(standing, blows, hp)
        # Rounding must not make a possible thing impossible, nor an unsure one sure.
        chance = min(max(1 - sum(standing), nextafter(0, 1)), nextafter(1, 0))
        found.append(0.0 if made * most < hp else 1.0 if made * least >= hp else chance)
    return tuple(found)


def _after_blow(standing: list[float], blows: list[float], hp: int) -> Steps[list[float]]:
    """`standing[n]` is the chance of having lost n HP, short of all."""
    padded = [0.0] * (len(blows) - 1) + standing
    after = []
    for lost in range(min(hp, len(padded))):
        after.append(sum(map(mul, blows, padded[lost : lost + len(blows)])))
        if not lost % _SUMS_A_STEP:
            yield
    return after
