"""Spending points (消耗) and getting them back."""

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.mechanics.death import Change, fall, restated
from touban.d2.mechanics.harm import then
from touban.d2.settings import Settings
from touban.d2.stats import RESERVES, SPENDABLE, STAT_NAMES, Points, Stat
from touban.d2.statuses.conditions import why_cannot_act
from touban.dice.rolls import Outcome
from touban.errors import RuleError
from touban.text import Text, msg

BREATHER_PERCENT_A_VITALITY = 5


def list_points(points: Points) -> tuple[Text, ...]:
    """Word each stat's share of some points."""
    return tuple(
        msg("{points} {stat}", points=points[stat], stat=STAT_NAMES[stat])
        for stat in SPENDABLE
        if points[stat]
    )


def why_cannot_pay(character: Character, cost: Points) -> Text | None:
    """Name the first stat that has too few points left for a cost, if any has."""
    for stat in SPENDABLE if cost else ():
        if cost[stat] > character.reserve(stat):
            return msg(
                "Needs {cost} {stat}, and {left} is left.",
                cost=cost[stat],
                stat=STAT_NAMES[stat],
                left=character.reserve(stat),
            )
    return None


def blood_cost_is_fatal(character: Character, cost: Points) -> bool:
    """Say whether paying in vitality would leave no HP, which deserves a warning first."""
    return bool(cost.vitality) and not replace(character, spent=character.spent + cost).hp


def spend(character: Character, cost: Points) -> Change:
    """Pay a cost or refuse it. Vitality that is spent lowers the most HP, and can be fatal."""
    if reason := why_cannot_pay(character, cost):
        raise RuleError(reason)
    if not cost:
        return Outcome(character)
    paid = replace(character, spent=character.spent + cost)
    paid = replace(paid, hp_lost=min(paid.hp_lost, paid.max_hp))
    event = msg("{name} spends {points}.", name=character.label, points=list_points(cost))
    change = Outcome(paid, (event,))
    return then(change, fall) if blood_cost_is_fatal(character, cost) else change


def breather_percent(character: Character, settings: Settings) -> int:
    """Give the percentage of each stat that a breather restores."""
    vitality, physical = character.reserve(Stat.VITALITY), character.stats.physical
    if settings.breather_multiplies:
        return (vitality + 1) * physical
    return BREATHER_PERCENT_A_VITALITY * vitality + physical


def breather_gain(character: Character, settings: Settings) -> Points:
    """Give the points that a breather would restore now."""
    percent = breather_percent(character, settings)

    def gain(stat: Stat) -> int:
        rounded_up = -(-character.stats[stat] * percent // 100)
        return min(rounded_up, character.stats[stat] - character.reserve(stat))

    return Points(**{stat.value: gain(stat) for stat in RESERVES})


def take_breather(character: Character, settings: Settings) -> Change:
    """Restore spent points with a breather (喘息)."""
    if reason := why_cannot_act(character):
        raise RuleError(reason)
    gain = breather_gain(character, settings)
    rested = character
    for stat in RESERVES:
        rested = set_reserve(rested, stat, character.reserve(stat) + gain[stat])
    if not gain:
        return Outcome(rested, (msg("{name} takes a breather.", name=character.label),))
    event = msg(
        "{name} takes a breather ({percent}%) and regains {points}.",
        name=character.label,
        percent=breather_percent(character, settings),
        points=list_points(gain),
    )
    return Outcome(rested, (event,))


def restore(character: Character, stat: Stat, points: int) -> Change:
    """Give back spent points of one reserve."""
    rested = set_reserve(character, stat, character.reserve(stat) + points)
    event = msg(
        "{name} regains {points} {stat}.",
        name=character.label,
        points=rested.reserve(stat) - character.reserve(stat),
        stat=STAT_NAMES[stat],
    )
    return Outcome(rested, (event,))


def set_reserve(character: Character, stat: Stat, left: int) -> Character:
    """Overrule what is left of a reserve. Nothing else gives spent vitality back."""
    spent = character.stats[stat] - max(0, min(left, character.stats[stat]))
    changed = replace(character, spent=replace(character.spent, **{stat.value: spent}))
    return restated(character, changed)
