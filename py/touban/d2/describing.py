"""Words for what a character's own conditions, weapons and techniques do."""

from collections.abc import Iterator, Sequence
from functools import reduce
from typing import assert_never

from touban.d2.gear import AFFECTS_NAMES, AREA_NAMES, Affects, Technique, Weapon
from touban.d2.mechanics.death import LIFE_NAMES
from touban.d2.riders import Does, OwnRider, When
from touban.d2.stats import STAT_NAMES
from touban.d2.statuses.conditions import change_name, lasting, layered
from touban.d2.statuses.states import Fate, Life, lasts
from touban.text import Text, msg, verbatim
from touban.typed import write_number


def rider_name(rider: OwnRider) -> Text:
    """Word what a rider does, without what sets it off."""
    name = _deed(rider)
    return msg("{effect}, on the user", effect=name) if rider.on_self else name


def _deed(rider: OwnRider) -> Text:
    gain = str(rider.gain if rider.dice else rider.amount)
    match rider.does:
        case Does.GIVE:
            rounds = rider.rounds or lasts(rider.condition)
            return lasting(layered(rider.condition, rider.layers), rounds)
        case Does.REMOVE:
            return msg("Removes {condition}", condition=layered(rider.condition, rider.layers))
        case Does.HEAL:
            return msg("Heals {amount} HP", amount=gain)
        case Does.RESTORE:
            return msg("Restores {amount} {stat}", amount=gain, stat=STAT_NAMES[rider.stat])
        case Does.PUSH:
            return msg("Pushes {metres} m", metres=rider.metres)
        case Does.GRANT:
            return lasting(change_name(rider.change), rider.rounds or 1)
        case unknown:
            assert_never(unknown)


def rider_lines(source: Weapon | Technique) -> tuple[Text, ...]:
    """Word each rider of a weapon or technique, with what sets it off."""
    if isinstance(source, Technique) and source.friendly:
        return tuple(map(rider_name, source.riders))
    return tuple(map(_with_trigger, source.riders))


def _with_trigger(rider: OwnRider) -> Text:
    effect, margin = rider_name(rider), rider.margin
    if rider.when is When.HIT:
        return msg("On a hit: {effect}", effect=effect)
    if rider.when is When.MARGIN:
        return msg("Beat the defence by {margin}: {effect}", effect=effect, margin=margin)
    return msg("Win a contest by {margin}: {effect}", effect=effect, margin=margin)


def aim_words(technique: Technique) -> Iterator[Text]:
    """Word whom a technique affects, how far and in what shape, where it is not just any foe."""
    if technique.affects is not Affects.FOES:
        yield AFFECTS_NAMES[technique.affects]
    if technique.affects is Affects.SELF:
        return
    if technique.range_cm:
        yield msg("Range {metres} m", metres=write_number(technique.range))
    if technique.radius_cm:
        metres = write_number(technique.radius)
        yield msg("{shape}, {metres} m", shape=AREA_NAMES[technique.area], metres=metres)
    elif technique.most_targets:
        yield msg("Targets: up to {most}", most=technique.most_targets)


def technique_summary(technique: Technique) -> Text:
    """Word a technique's aim and riders, and then its owner's notes."""
    parts, notes = (*aim_words(technique), *rider_lines(technique)), verbatim(technique.notes)
    if not parts:
        return notes
    return in_a_row((*parts, notes) if technique.notes else parts)


def in_a_row(phrases: Sequence[Text]) -> Text:
    """Join phrases with dots between them."""
    return reduce(lambda name, what: msg("{name} · {what}", name=name, what=what), phrases)


def fate_label(fate: Fate) -> Text:
    """Name a state of life, with its death saves or its rounds left."""
    if fate.life is Life.DYING:
        return msg(
            "Dying: {passed} passed, {failed} failed", passed=fate.successes, failed=fate.failures
        )
    if fate.life is Life.COUNTDOWN:
        return msg("Death countdown: {n}", n=fate.rounds_left)
    return LIFE_NAMES[fate.life]
