"""Every pool of one character, as a list of reasons. `Pool.dice` stacks them in the ruled order."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from touban.d2.character import LOW_HP_DIVISOR, Character
from touban.d2.gear import UNARMED, Gear, Technique, Weapon
from touban.d2.settings import Settings
from touban.d2.shares import in_words
from touban.d2.stats import CHECK_NAMES, DAMAGE, NO_POINTS, STAT_NAMES, Check, Points, Stat
from touban.d2.statuses.conditions import rule_of, status_name
from touban.d2.statuses.effects import HIT_AND_EVASION, Bearer, Effect
from touban.d2.statuses.stances import STANCES
from touban.d2.statuses.states import Bar
from touban.dice.pool import Modifier, Pool, Stage
from touban.dice.rolls import Roll
from touban.text import Text, msg, msg_in, verbatim

LOW_HP_LOSS_DIVISOR = 5  # The part of every pool that low HP takes

BASE_STAT = {
    Check.HIT: Stat.PRECISION,
    Check.PHYSICAL_DAMAGE: Stat.PHYSICAL,
    Check.MAGIC_DAMAGE: Stat.MAGIC,
    Check.EVASION: Stat.SPEED,
    Check.PHYSICAL_DEFENCE: Stat.PHYSICAL,
    Check.MAGIC_DEFENCE: Stat.PERCEPTION,
    Check.SPEED: Stat.SPEED,
    Check.INITIATIVE: Stat.SPEED,
    Check.CONTEST: Stat.PHYSICAL,
}

# The reserves from which a point buys a die.
BOOSTED_BY: dict[Check, tuple[Stat, ...]] = dict.fromkeys(Check, ()) | {
    Check.HIT: (Stat.PRECISION,),
    Check.PHYSICAL_DAMAGE: (Stat.PHYSICAL, Stat.MAGIC),
    Check.MAGIC_DAMAGE: (Stat.MAGIC,),
    Check.EVASION: (Stat.PHYSICAL, Stat.MAGIC),
    Check.PHYSICAL_DEFENCE: (Stat.PHYSICAL,),
}


def for_pools(character: Character) -> Character:
    """Blank what changes often and no pool depends on, so that the rest is known again."""
    hp_lost = character.max_hp if character.hp_lost and character.low_on_hp else 0
    return replace(character, hp_lost=hp_lost, move_roll=0)


@lru_cache(maxsize=2048)
def pool(
    character: Character,
    check: Check,
    settings: Settings,
    spend: Points = NO_POINTS,
    weapon: Weapon | None = None,
    *,
    defending: bool = False,
) -> Pool:
    """Work out the pool of a character who has not yet paid `spend`.

    A damage pool takes `weapon`, or else the first one in hand that rolls the same stat.
    `defending` matters to the speed check, which both sides of an attack roll.
    """
    return Pool(
        (
            *_base(character, check, settings, _gear(character, check, weapon)),
            *_bought(BOOSTED_BY[check], spend),
            *_adjustments(character, check),
            *_stance(character, check, settings),
            *_conditions(character, check, settings, weapon or character.weapon, defending),
            *advantage(msg("The situation"), character.advantage, check, character, settings),
        )
    )


def roll_of(
    character: Character,
    check: Check,
    settings: Settings,
    spend: Points = NO_POINTS,
    *,
    defending: bool = False,
) -> Roll:
    """Make the roll of one check, ready to be asked for."""
    checked = pool(character, check, settings, spend, defending=defending)
    return Roll.of(check.value, CHECK_NAMES[check], checked, character.label)


def technique_pool(
    character: Character, technique: Technique, settings: Settings, spend: Points = NO_POINTS
) -> Pool:
    """Work out a technique's damage pool, with `spend` on top of its own cost."""
    weapon = character.weapon if technique.uses_weapon else UNARMED
    check = technique.rolls.damage
    cost = _bought((Stat.PHYSICAL, Stat.MAGIC), technique.cost)
    paid = (*cost, *_bought(BOOSTED_BY[check], spend))
    reason = None if technique.buys_dice else msg("Indirect effects gain no dice")
    return pool(character, check, settings, weapon=weapon).plus(*_suppress(paid, reason))


def usable(spend: Points, *checks: Check) -> Points:
    """Give the part of `spend` that buys dice for these rolls."""
    if not spend:
        return spend
    return Points(**{stat.value: spend[stat] for check in checks for stat in BOOSTED_BY[check]})


def advantage_effect(character: Character, layers: int) -> Effect:
    """Make layers of advantage from the situation, which reach the rolls that the sheet says."""
    return Effect((*HIT_AND_EVASION, *character.advantage_also), Stage.ADVANTAGE, layers)


def advantage(
    source: Text, layers: int, check: Check, character: Character, settings: Settings
) -> tuple[Modifier, ...]:
    """List the layers of advantage from the situation, if they reach this roll."""
    return advantage_effect(character, layers).modifiers(source, check, Bearer(character, settings))


def _suppress(modifiers: Iterable[Modifier], reason: Text | None) -> Iterator[Modifier]:
    return (replace(each, suppressed=reason) if reason else each for each in modifiers)


def _gear(character: Character, check: Check, weapon: Weapon | None) -> list[tuple[Text, Gear]]:
    pieces: list[tuple[Text, Gear]] = []
    if check in DAMAGE:
        suited = (each for each in character.held_weapons if each.force.damage is check)
        pieces.append((msg_in("d2", "Weapon"), weapon or next(suited, UNARMED)))
    elif check is Check.MAGIC_DEFENCE:
        pieces.append((msg("Magic armour"), character.magic_armour))
    elif check is Check.PHYSICAL_DEFENCE:
        pieces.append((msg_in("d2", "Armour"), character.armour))
        if character.shield and character.holds_shield:
            pieces.append((msg_in("d2", "Shield"), character.shield))
    return [
        (verbatim(piece.name) if piece.name else kind, piece)
        for kind, piece in pieces
        if piece.dice
    ]


def _base(
    character: Character, check: Check, settings: Settings, gear: list[tuple[Text, Gear]]
) -> Iterator[Modifier]:
    replaced = settings.gear_replaces_stat and any(not piece.broken for _, piece in gear)
    reason = msg("Gear dice replace the stat") if replaced else None
    yield from _suppress(_stat(character, check, settings), reason)
    for name, piece in gear:
        yield Modifier(
            name, piece.dice, suppressed=msg_in("d2", "Broken") if piece.broken else None
        )
        if piece.fixed_points and not piece.broken:
            damaged = msg("{gear}, damaged", gear=name)
            yield Modifier(damaged, -piece.fixed_points)
            yield Modifier(damaged, piece.fixed_points, Stage.POINTS)


def _stat(character: Character, check: Check, settings: Settings) -> Iterator[Modifier]:
    if check is Check.EVASION and character.evasion is not None:
        yield Modifier(CHECK_NAMES[check], character.evasion)
        return
    stat = BASE_STAT[check]
    yield Modifier(STAT_NAMES[stat], character.stats[stat])
    if settings.spending_shrinks_pools and character.spent[stat]:
        yield Modifier(msg("Spent earlier"), character.reserve(stat) - character.stats[stat])


def _bought(stats: tuple[Stat, ...], spend: Points) -> Iterator[Modifier]:
    for stat in stats:
        if spend[stat]:
            yield Modifier(msg("{stat} spent", stat=STAT_NAMES[stat]), spend[stat])


def _adjustments(character: Character, check: Check) -> Iterator[Modifier]:
    for each in character.adjustments:
        if each.dice and each.check in (None, check):
            yield Modifier(
                verbatim(each.name) if each.name else msg_in("d2", "Adjustment"), each.dice
            )


def _stance(character: Character, check: Check, settings: Settings) -> Iterator[Modifier]:
    rule = STANCES[character.stance]
    for effect in rule.effects:
        modifiers = effect.modifiers(rule.name, check, Bearer(character, settings))
        yield from _suppress(modifiers, rule.why_not(character))


def _conditions(
    character: Character, check: Check, settings: Settings, weapon: Weapon, defending: bool
) -> Iterator[Modifier]:
    for status in character.statuses:
        rule = rule_of(status.condition)
        name = status_name(status)
        bearer = Bearer(character, settings, status.layers, defending)
        unsuited = rule.only_with is not None and rule.only_with not in weapon.traits
        reason = msg("Does not apply to this roll") if status.waived or unsuited else None
        for effect in rule.effects:
            yield from _suppress(effect.modifiers(name, check, bearer), reason)
        if Bar.EVADING in rule.bars and check is Check.EVASION:
            yield Modifier(name, 0, Stage.SCALE)
    if character.low_on_hp:
        yield Modifier(
            msg("Below {share} of maximum HP", share=in_words(Fraction(1, LOW_HP_DIVISOR))),
            -1,
            Stage.SHARE,
            per=LOW_HP_LOSS_DIVISOR,
        )
