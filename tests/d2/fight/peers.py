"""One attack's damage as a user of icepool or dyce would write it, from the rulebook alone."""

from fractions import Fraction

import icepool
from dyce import H


def speed_quarters(ours, theirs):
    if 4 * ours >= 5 * theirs:
        return 5
    return 2 if 4 * ours <= 3 * theirs else 4


def chip(attack, defence):
    return min(5, attack // 10) if 2 * defence <= 3 * attack else 0


def margin_or_chip(attack, defence):
    """A winning margin, or minus the chip damage: one number, so that equal outcomes merge."""
    return attack - defence if attack > defence else -chip(attack, defence)


def damage(margin, quarters):
    return margin * quarters // 4 if margin > 0 else -margin


def by_icepool(hit, evasion, attack, defence, speed, their_speed):
    # A new die each time, because icepool keeps the sums of a die that it has seen.
    d2 = icepool.Die([1, 2])

    def die(dice):
        total = dice.count @ d2 + dice.bonus
        if not dice.advantage:
            return total
        return total.highest(dice.throws) if dice.advantage > 0 else total.lowest(dice.throws)

    margin = icepool.map(margin_or_chip, die(attack), die(defence))
    quarters = icepool.map(speed_quarters, die(speed), die(their_speed))
    return (die(hit) > die(evasion)).if_else(icepool.map(damage, margin, quarters), 0)


def by_dyce(*pools):
    return with_effect_by_dyce(*pools)[0]


def with_effect_by_dyce(hit, evasion, attack, defence, speed, their_speed, needed=None):
    """The damage, and the chance of an effect that needs a hit and this winning margin."""

    def die(dice):
        total = dice.count @ H(2) + dice.bonus
        if not dice.advantage:
            return total
        return total.order_stat_for_n_at_pos(dice.throws, -1 if dice.advantage > 0 else 0)

    margin = die(attack).apply(margin_or_chip, die(defence))
    quarters = die(speed).apply(speed_quarters, die(their_speed))
    hits = die(hit).gt(die(evasion))
    effect = needed and chances(hits * margin.ge(needed))[1]
    return hits * margin.apply(damage, quarters), effect


def chances(ways):
    whole = sum(ways.values())
    return {int(amount): Fraction(count, whole) for amount, count in ways.items() if count}
