"""The exact damage of a blow that has hit."""

from collections import defaultdict
from fractions import Fraction
from itertools import islice, takewhile
from operator import mul, sub

from msgspec import Struct

from touban.d2.fight.attack import damage as rules
from touban.d2.fight.odds.steps import Steps
from touban.d2.settings import Settings
from touban.dice.odds import Distribution, opposed, winning_margins
from touban.dice.pool import Dice

_AMOUNTS_A_STEP = 200
_WORK_A_STEP = 1_000_000  # A margin costs about the square of the largest pool.


class BlowPools(Struct, frozen=True):
    """The dice of a blow. A win by `ceiling` or more is counted as dealing nothing."""

    attack: Dice
    defence: Dice
    speed: Dice
    defender_speed: Dice
    settings: Settings = Settings()
    share: Fraction = rules.UNCHANGED
    ceiling: int | None = None


class DamageOdds(Struct, frozen=True):
    """`ways[n]` of the `throws` deal n damage. Amounts that cannot come up are left out."""

    ways: dict[int, int]
    throws: int

    @property
    def mean(self) -> Fraction:
        return Fraction(sum([damage * ways for damage, ways in self.ways.items()]), self.throws)

    def chance_below(self, amount: int) -> Fraction:
        return Fraction(
            sum([ways for damage, ways in self.ways.items() if damage < amount]), self.throws
        )

    def given(self, chance: Fraction) -> Steps["DamageOdds"]:
        """The damage when the blow lands only with this chance."""
        lands, tries = chance.as_integer_ratio()
        # The misses join the zeros, which leaves the amounts in order.
        scaled, amounts = {0: 0}, iter(self.ways.items())
        while some := {damage: ways * lands for damage, ways in islice(amounts, _AMOUNTS_A_STEP)}:
            scaled.update(some)
            yield
        scaled[0] += self.throws * (tries - lands)
        return DamageOdds(
            {damage: ways for damage, ways in scaled.items() if ways}, self.throws * tries
        )


def _with_zeros(ways: dict[int, int], throws: int) -> DamageOdds:
    """Whatever throws are not yet counted deal nothing."""
    ways[0] = ways.get(0, 0) + throws - sum(ways.values())
    return DamageOdds({damage: ways[damage] for damage in sorted(ways) if ways[damage]}, throws)


def blow_damage(blow: BlowPools) -> Steps[DamageOdds]:
    """Count the throws that deal each amount of damage, in short slices."""
    attack, defence = opposed(blow.attack, blow.defence)
    yield
    speed, defender_speed = opposed(blow.speed, blow.defender_speed)
    yield
    speed_throws = speed.throws * defender_speed.throws
    factors = _speed_ways(speed, defender_speed, blow)
    yield
    ways = defaultdict(int, chip_ways(attack, defence, blow.share))
    for damage in ways:
        ways[damage] *= speed_throws
    at_once = (
        1
        + _WORK_A_STEP
        // max(len(each.ways) for each in (attack, defence, speed, defender_speed)) ** 2
    )
    margins = winning_margins(blow.attack, blow.defence)
    if ceiling := blow.ceiling:
        margins = takewhile(lambda each: each[0] < ceiling, margins)
    while some := dict(islice(margins, at_once)):
        for factor, speeds in factors:
            for damage, wins in zip(rules.won_damages(some, factor), some.values(), strict=True):
                ways[damage] += wins * speeds
        yield
    if blow.settings.never_below_chip:
        yield from _raise_narrow_wins(ways, attack, defence, factors, blow)
    return _with_zeros(ways, attack.throws * defence.throws * speed_throws)


def _speed_ways(
    ours: Distribution, theirs: Distribution, blow: BlowPools
) -> list[tuple[Fraction, int]]:
    """Each thing that a winning margin can be multiplied by, with its ways."""
    faster = ours.ways_with(theirs.ways_below(rules.keeping_up(ours.totals)))
    not_slower = ours.ways_with(theirs.ways_below(rules.outpacing(ours.totals)))
    factors = (
        (blow.settings.speed_bonus, faster),
        (rules.UNCHANGED, not_slower - faster),
        (rules.SLOWED, ours.throws * theirs.throws - not_slower),
    )
    whole = blow.share is rules.UNCHANGED
    return [(factor if whole else factor * blow.share, ways) for factor, ways in factors if ways]


def chip_ways(attack: Distribution, defence: Distribution, share: Fraction) -> dict[int, int]:
    """Count the throws in which the defence holds and is chipped, by damage."""
    chips: defaultdict[int, int] = defaultdict(int)
    totals = attack.totals
    not_blocking = defence.ways_below([rules.chipped_up_to(total) + 1 for total in totals])
    chipped = map(sub, not_blocking, defence.ways_below(totals))
    for damage, ways in zip(
        rules.chip_damages(totals, share), map(mul, attack.ways, chipped), strict=True
    ):
        chips[damage] += ways
    return chips


def _raise_narrow_wins(
    ways: defaultdict[int, int],
    attack: Distribution,
    defence: Distribution,
    factors: list[tuple[Fraction, int]],
    blow: BlowPools,
) -> Steps[None]:
    """Move the wins that would deal less than chip damage up to it."""
    margin = 1
    while margin != blow.ceiling and (
        narrow := [
            (damage, speeds)
            for factor, speeds in factors
            if (damage := rules.won_damage(margin, factor)) < rules.CHIP_CAP
        ]
    ):
        wins: defaultdict[int, int] = defaultdict(int)
        for total, throws in attack.items():
            least = rules.least_damage(total, blow.share, blow.settings)
            wins[least] += throws * defence.ways_of(total - margin)
        for least, count in wins.items():
            for damage, speeds in narrow:
                ways[damage] -= count * speeds
                ways[max(damage, least)] += count * speeds
        margin += 1
        yield
