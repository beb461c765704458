"""What a declared move is likely to do to one target, and what more points would buy."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.fight.act import senses_needed
from touban.d2.fight.attack.pools import Duel, Exchange, defence_check, exchanges, guard_cost
from touban.d2.fight.attack.resolve import damage_riders
from touban.d2.fight.attempts import counters_of, total_cost
from touban.d2.fight.move import Ask, Attempt, Rider
from touban.d2.fight.odds.blow import BlowPools, DamageOdds, blow_damage, drop_chances
from touban.d2.fight.odds.steps import Steps, finish
from touban.d2.mechanics.harm import WOUNDS, wounds
from touban.d2.pools import BOOSTED_BY
from touban.d2.stats import Check, Stat
from touban.d2.statuses.conditions import SENSE_TARGET
from touban.d2.statuses.states import Bar, Condition
from touban.dice.odds import distribution, quick_chance_to_beat
from touban.dice.pool import Dice, Modifier
from touban.dice.rolls import Roll
from touban.text import Text

ATTACKS_AHEAD = 5
POINTS_AHEAD = 5


class Forecast(Struct, frozen=True):
    """Every chance counts from before the first roll, so misses are in them.

    `drops[k]` is the chance of 0 HP within k + 1 such attacks. `effects` names each further
    thing that the move can do, such as taking hold.
    """

    hit: Fraction
    damage: DamageOdds
    wound: Fraction
    wounds: dict[Condition, Fraction]
    effects: tuple[tuple[Text, Fraction], ...]
    drops: tuple[float, ...]


class Gain(Struct, frozen=True):
    """The odds with `points` more spent. `effect` is the chance of the move's first effect."""

    points: int
    hit: Fraction
    mean_damage: Fraction
    effect: Fraction | None


class SpendOffer(Struct, frozen=True):
    """One roll that points can raise, and the reserves that can still pay for it."""

    roll: Roll
    by_target: bool
    stats: tuple[Stat, ...]
    gains: tuple[Gain, ...]


def forecast(attempt: Attempt, target: int) -> Steps[Forecast]:
    """Work out the odds of a move against one of its targets, in short slices."""
    exchange = _exchange_with(attempt, target)
    hit = _reaching(attempt, target) * _hit_chance(exchange)
    yield
    landed = yield from _landed(attempt, exchange)
    damage = yield from landed.given(hit)
    character = exchange.target.character
    by_wound = dict.fromkeys(WOUNDS, 0)
    possible = [each for each in exchange.guard.wounds if not character.is_immune(each)]
    wounding = 0
    for amount, ways in damage.ways.items():
        left = [w for w in wounds(character, amount, exchange.edge) if w in possible]
        wounding += ways if left else 0
        for wound in left:
            by_wound[wound] += ways
    yield
    hurts = exchange.speed and character.hp
    return Forecast(
        hit=hit,
        damage=damage,
        wound=Fraction(wounding, damage.throws),
        wounds={wound: Fraction(ways, damage.throws) for wound, ways in by_wound.items()},
        effects=tuple((name, hit * chance) for name, chance in _effects(attempt, exchange, landed)),
        drops=(yield from drop_chances(damage, character.hp, ATTACKS_AHEAD)) if hurts else (),
    )


def offers(attempt: Attempt, target: int) -> Steps[tuple[SpendOffer, ...]]:
    """Work out what each further point buys, for either side, as far as its reserves go."""
    exchange = _exchange_with(attempt, target)
    reaching = _reaching(attempt, target)
    hit, landed = _hit_chance(exchange), (yield from _landed(attempt, exchange))
    found = []
    for duel, roll, check in _boosts(attempt, exchange):
        by_target, on_hit = roll is duel.theirs, duel is exchange.hit
        left = _points_left(attempt, exchange, check, by_target)
        gains = []
        for points in range(1, min(sum(left.values()), POINTS_AHEAD) + 1):
            if on_hit:
                raised = replace(exchange, hit=_raised(duel, roll, points))
                chance, damage = reaching * _hit_chance(raised), landed
            else:
                raised = replace(exchange, damage=_raised(duel, roll, points))
                chance, damage = reaching * hit, (yield from _landed(attempt, raised))
            effect = next((chance * odds for _, odds in _effects(attempt, raised, damage)), None)
            gains.append(Gain(points, chance, chance * damage.mean, effect))
            yield
        if gains:
            found.append(SpendOffer(roll, by_target, tuple(left), tuple(gains)))
    return tuple(found)


def _exchange_with(attempt: Attempt, target: int) -> Exchange:
    return next(each for each in exchanges(attempt) if each.target.id == target)


def _boosts(attempt: Attempt, exchange: Exchange) -> Iterator[tuple[Duel, Roll, Check]]:
    """Each roll that points can raise, the attacker's first."""
    hit, damage = exchange.hit, exchange.damage
    if hit:
        yield hit, hit.ours, Check.HIT
    if damage and attempt.direct:
        yield damage, damage.ours, attempt.rolls.damage
    if hit:
        yield hit, hit.theirs, Check.EVASION
    if damage and exchange.target.standing:
        yield damage, damage.theirs, defence_check(attempt, exchange.guard)


def _raised(duel: Duel, roll: Roll, points: int) -> Duel:
    bought = roll.plus(Modifier(roll.label, points))
    return Duel(bought, duel.theirs) if roll is duel.ours else Duel(duel.ours, bought)


def _points_left(
    attempt: Attempt, exchange: Exchange, check: Check, by_target: bool
) -> dict[Stat, int]:
    payer, declared = attempt.character, total_cost(attempt)
    if by_target:
        payer, declared = exchange.target.character, guard_cost(attempt, exchange.target)
    left = {stat: payer.reserve(stat) - declared[stat] for stat in BOOSTED_BY[check]}
    return {stat: points for stat, points in left.items() if points > 0}


def _finding(attempt: Attempt) -> Fraction:
    chances = (
        distribution(roll.dice).chance_at_least(SENSE_TARGET) for roll in senses_needed(attempt)
    )
    return prod(chances, start=Fraction(1))


def _reaching(attempt: Attempt, target: int) -> Fraction:
    """The chance that neither a lost sense nor a counter ends the move short of a target.

    Each counter is judged against the HP with which the move began.
    """
    chance = _finding(attempt)
    for counter, passed in counters_of(attempt):
        if target in passed:
            break
        exchange = exchanges(counter)[0]
        chance *= 1 - _finding(counter) * _hit_chance(exchange) * _ending(
            counter, exchange, attempt
        )
    return chance


def _ending(counter: Attempt, exchange: Exchange, attempt: Attempt) -> Fraction:
    """The chance that a counter which hits ends a move: by a rider, by foiling or by felling."""
    assert exchange.damage
    move, runs = counter.move, Ask.DESTINATION in attempt.move.asks
    fatal = (Bar.ACTING, Bar.MOVING) if runs else (Bar.ACTING,)

    def margins(riders: tuple[Rider, ...]) -> list[int]:
        return [
            r.margin for r in riders if r.bars in fatal and r.can_work(counter, exchange.target)
        ]

    if margins(move.on_hit):
        return Fraction(1)
    enough = 1 if attempt.move.foiled_by_opportunity else min(margins(move.on_damage), default=None)
    short_of_it = finish(_landed(counter, exchange, enough))
    goes_on = short_of_it.chance_below(max(1, attempt.character.hp))
    if enough:
        attack, defence = _attack_dice(exchange, exchange.damage), exchange.damage.theirs.dice
        goes_on -= quick_chance_to_beat(attack, defence, enough)
    if (duel := exchange.contest) and (needed := margins(move.on_contest)):
        goes_on *= 1 - quick_chance_to_beat(duel.ours.dice, duel.theirs.dice, min(needed))
    return 1 - goes_on


def _hit_chance(exchange: Exchange) -> Fraction:
    if exchange.hit is None:
        return Fraction(exchange.hits)
    return quick_chance_to_beat(exchange.hit.ours.dice, exchange.hit.theirs.dice)


def _attack_dice(exchange: Exchange, duel: Duel) -> Dice:
    return replace(duel.ours.dice, bonus=duel.ours.dice.bonus + exchange.exposed_points)


def _landed(attempt: Attempt, exchange: Exchange, ceiling: int | None = None) -> Steps[DamageOdds]:
    duel, speed, ruled = exchange.damage, exchange.speed, exchange.guard.damage
    if duel and attempt.move.harms and ruled is not None:
        return DamageOdds({ruled: 1}, 1)
    if not (duel and speed):
        return DamageOdds({0: 1}, 1)
    pools = _attack_dice(exchange, duel), duel.theirs.dice, speed.ours.dice, speed.theirs.dice
    blow = BlowPools(*pools, attempt.encounter.settings, attempt.move.damage_share, ceiling)
    return (yield from blow_damage(blow))


def _effects(
    attempt: Attempt, exchange: Exchange, landed: DamageOdds
) -> Iterator[tuple[Text, Fraction]]:
    """The chance of each effect, once the move has hit."""
    for rider, chance in _triggers(attempt, exchange, landed):
        yield rider.name, chance * rider.can_work(attempt, exchange.target)


def _triggers(
    attempt: Attempt, exchange: Exchange, landed: DamageOdds
) -> Iterator[tuple[Rider, Fraction]]:
    for rider in attempt.move.on_hit:
        yield rider, Fraction(1)
    if duel := exchange.damage:
        for rider in damage_riders(attempt):
            yield rider, _rider_chance(rider, _attack_dice(exchange, duel), duel.theirs.dice)
    hp = exchange.target.character.hp
    for rider in attempt.move.on_contest:
        contested = landed.chance_below(hp) if hp else Fraction(1)
        if duel := exchange.contest:
            yield rider, contested * _rider_chance(rider, duel.ours.dice, duel.theirs.dice)
        else:
            yield rider, contested * rider.follows(exchange.settled_margin)


def _rider_chance(rider: Rider, ours: Dice, theirs: Dice) -> Fraction:
    if rider.margin > 0:
        return quick_chance_to_beat(ours, theirs, rider.margin)
    return quick_chance_to_beat(theirs, ours, -rider.margin)
