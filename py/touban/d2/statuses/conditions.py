"""What each condition (異常狀態) does, one row each."""

from collections.abc import Iterator
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache

from msgspec import Struct

from touban.d2.character import Character
from touban.d2.gear import Trait
from touban.d2.shares import in_words
from touban.d2.stats import CHECK_NAMES, DAMAGE, DEFENCE, Check
from touban.d2.statuses.effects import EVERY_ROLL, HIT_AND_EVASION, Effect
from touban.d2.statuses.states import (
    AnyCondition,
    Bar,
    Condition,
    Life,
    OwnCondition,
    PoolChange,
    Status,
    most_layers,
)
from touban.dice.pool import Dice, Stage
from touban.dice.rolls import Roll
from touban.text import Text, msg, msg_in, msg_n, verbatim

FATAL_FATIGUE = most_layers(Condition.FATIGUE)
FATIGUE_DICE = 2
GRIP_BREAK = 10
SENSE_TARGET = 99
EXPOSED_POINTS = 5
DAZED_DICE = 3
OFF_BALANCE_DICE = 3
TICK_DICE = 2
LAYER_SHARE = Fraction(1, 10)  # Of injury, frostbite and paralysis
SENSELESS_SHARE = Fraction(1, 3)
FULL_GUARD_SHARE = Fraction(1, 6)
AIM_SHARE = Fraction(1, 4)


class Ends(StrEnum):
    BY_HAND = "by_hand"
    DECAYS = "decays"  # A layer at the end of each of the bearer's turns
    NEXT_TURN = "next_turn"  # As the bearer's next turn starts
    ONE_ROUND = "one_round"  # At the initiative slot in which it began


class ConditionRule(Struct, frozen=True):
    """A condition's row. `only_when` is the question that the GM settles by waiving it."""

    name: Text
    summary: Text
    effects: tuple[Effect, ...] = ()
    ends: Ends = Ends.BY_HAND
    only_when: Text | None = None
    only_with: Trait | None = None  # Of the weapon used
    tick_dice: int = 0  # A layer
    move_share: int | Fraction = 1
    bars: tuple[Bar, ...] = ()
    from_move: bool = False


_HALF = Fraction(1, 2)
_GUARD = (Check.EVASION, *DEFENCE)
_HINDERED = (Effect(HIT_AND_EVASION, Stage.ADVANTAGE, -1),)
_SENSELESS = (Effect((*DAMAGE, *DEFENCE), Stage.SCALE, SENSELESS_SHARE),)
_TENTH_A_LAYER = (Effect(EVERY_ROLL, Stage.SHARE, lambda on: -on.layers * LAYER_SHARE),)
_TICKS = msg(
    "Each layer costs {dice}d2 HP at the start of your turn, until bandaged.", dice=TICK_DICE
)
_HINDERS = msg("One layer of disadvantage.")

CONDITIONS = {
    Condition.INJURY: ConditionRule(
        msg("Internal injury"),
        msg("Each layer takes {share} of all dice, until treated.", share=in_words(LAYER_SHARE)),
        _TENTH_A_LAYER,
    ),
    Condition.BLEEDING: ConditionRule(msg_in("d2", "Bleeding"), _TICKS, tick_dice=TICK_DICE),
    Condition.BURNING: ConditionRule(msg_in("d2", "Burns"), _TICKS, tick_dice=TICK_DICE),
    Condition.FROSTBITE: ConditionRule(
        msg_in("d2", "Frostbite"),
        msg(
            "Each layer takes {share} of the dice when the frozen part is used. Fades by a layer "
            "a turn.",
            share=in_words(LAYER_SHARE),
        ),
        _TENTH_A_LAYER,
        Ends.DECAYS,
        only_when=msg("The frozen part is used"),
    ),
    Condition.PARALYSIS: ConditionRule(
        msg_in("d2", "Paralysis"),
        msg(
            "Level 2 takes {share} of all dice and level 3 {more}. Fades by a level a turn.",
            share=in_words(LAYER_SHARE),
            more=in_words(2 * LAYER_SHARE),
        ),
        (Effect(EVERY_ROLL, Stage.SHARE, lambda on: (1 - on.layers) * LAYER_SHARE),),
        Ends.DECAYS,
    ),
    Condition.FATIGUE: ConditionRule(
        msg_in("d2", "Fatigue"),
        msg(
            "From level 2, disadvantage on every roll. Level 3 also costs {dice} dice, level 4 "
            "half the dice instead, and level {fatal} kills.",
            dice=FATIGUE_DICE,
            fatal=FATAL_FATIGUE,
        ),
        (
            Effect(EVERY_ROLL, Stage.ADVANTAGE, lambda on: -1 if on.layers >= 2 else 0),
            Effect(EVERY_ROLL, Stage.FLAT, lambda on: -FATIGUE_DICE if on.layers == 3 else 0),
            Effect(EVERY_ROLL, Stage.SCALE, lambda on: _HALF if on.layers >= 4 else 1),
        ),
    ),
    Condition.BLIND: ConditionRule(
        msg_in("d2", "Blind"),
        msg(
            "An action that needs sight takes {target} or more on d100. Damage and defence keep "
            "{share} of their dice.",
            target=SENSE_TARGET,
            share=in_words(SENSELESS_SHARE),
        ),
        _SENSELESS,
        only_when=msg("The action relies on sight"),
    ),
    Condition.DEAF: ConditionRule(
        msg_in("d2", "Deaf"),
        msg(
            "An action that needs hearing takes {target} or more on d100. Damage and defence keep "
            "{share} of their dice.",
            target=SENSE_TARGET,
            share=in_words(SENSELESS_SHARE),
        ),
        _SENSELESS,
        only_when=msg("The action relies on hearing"),
    ),
    Condition.FEAR: ConditionRule(
        msg_in("d2", "Fear"),
        msg("You cannot approach what you fear, and attack it at a disadvantage."),
        (Effect((Check.HIT,), Stage.ADVANTAGE, -1),),
        only_when=msg("The target is the one feared"),
    ),
    Condition.SUFFOCATING: ConditionRule(
        msg_in("d2", "Suffocating"),
        msg("Every pool is halved. It usually starts after two rounds without air."),
        (Effect(EVERY_ROLL, Stage.SCALE, _HALF),),
    ),
    Condition.POISONED: ConditionRule(msg_in("d2", "Poisoned"), _HINDERS, _HINDERED),
    Condition.PRONE: ConditionRule(
        msg_in("d2", "Prone"),
        msg("One layer of disadvantage, until you spend an action to stand."),
        _HINDERED,
    ),
    Condition.CONTROLLED: ConditionRule(
        msg_in("d2", "Restrained"),
        msg("You cannot act or move, and have one layer of disadvantage."),
        _HINDERED,
        bars=(Bar.ACTING, Bar.MOVING),
    ),
    Condition.UNCONSCIOUS: ConditionRule(
        msg_in("d2", "Unconscious"),
        msg(
            "You cannot act or evade. Defence is halved and at a disadvantage, and your speed "
            "check is 0."
        ),
        (
            Effect(DEFENCE, Stage.SCALE, _HALF),
            Effect(DEFENCE, Stage.ADVANTAGE, -1),
            Effect((Check.SPEED, Check.CONTEST), Stage.SCALE, 0),
        ),
        bars=(Bar.ACTING, Bar.MOVING, Bar.EVADING),
    ),
    Condition.SURPRISED: ConditionRule(
        msg_in("d2", "Surprised"),
        msg("Evasion and defence lose a share of their dice during the ambush."),
        (Effect(_GUARD, Stage.SHARE, lambda on: Fraction(-1, on.settings.surprise_divisor)),),
        Ends.NEXT_TURN,
        from_move=True,
    ),
    Condition.OFF_BALANCE: ConditionRule(
        msg("Off balance"),
        msg("Damage, evasion and defence lose {dice} dice for a round.", dice=OFF_BALANCE_DICE),
        (Effect((*DAMAGE, *_GUARD), Stage.FLAT, -OFF_BALANCE_DICE),),
        Ends.ONE_ROUND,
        from_move=True,
    ),
    Condition.DAZED: ConditionRule(
        msg("Dazed by an uppercut"),
        msg("Every pool loses {dice} dice for a round.", dice=DAZED_DICE),
        (Effect(EVERY_ROLL, Stage.FLAT, -DAZED_DICE),),
        Ends.ONE_ROUND,
        from_move=True,
    ),
    Condition.TRIPPED: ConditionRule(
        msg("Pulled by a rope"),
        msg("One layer of disadvantage for a round."),
        _HINDERED,
        Ends.ONE_ROUND,
        from_move=True,
    ),
    Condition.EXPOSED: ConditionRule(
        msg("Exposed after a dash"),
        msg("The next damage roll against you gains {points} points.", points=EXPOSED_POINTS),
        from_move=True,
    ),
    Condition.OVEREXTENDED: ConditionRule(
        msg("Open after a charge"),
        msg("Defence loses a die a layer until your next turn."),
        (Effect(DEFENCE, Stage.FLAT, lambda on: -on.layers),),
        Ends.NEXT_TURN,
        from_move=True,
    ),
    Condition.FULL_DEFENCE: ConditionRule(
        msg("Full defence"),
        msg(
            "Defence gains {share} of its dice until your next turn.",
            share=in_words(FULL_GUARD_SHARE),
        ),
        (Effect(DEFENCE, Stage.SHARE, FULL_GUARD_SHARE),),
        Ends.NEXT_TURN,
        bars=(Bar.MOVING,),
        from_move=True,
    ),
    Condition.FULL_EVASION: ConditionRule(
        msg("Full evasion"),
        msg(
            "Evasion gains {share} of its dice until your next turn.",
            share=in_words(FULL_GUARD_SHARE),
        ),
        (Effect((Check.EVASION,), Stage.SHARE, FULL_GUARD_SHARE),),
        Ends.NEXT_TURN,
        bars=(Bar.MOVING,),
        from_move=True,
    ),
    Condition.BRACED: ConditionRule(
        msg("Braced"),
        msg("You cannot move or evade, and strike first at a foe who comes within reach."),
        ends=Ends.NEXT_TURN,
        bars=(Bar.MOVING, Bar.EVADING),
        from_move=True,
    ),
    Condition.AIMING: ConditionRule(
        msg("Taking aim"),
        msg("You cannot evade until your next turn."),
        ends=Ends.NEXT_TURN,
        bars=(Bar.EVADING,),
        from_move=True,
    ),
    Condition.AIMED: ConditionRule(
        msg("Aimed shot"),
        msg(
            "When you next fire at your mark, roll to hit with advantage and {share} of your "
            "precision as extra dice.",
            share=in_words(AIM_SHARE),
        ),
        (
            Effect(
                (Check.HIT,), Stage.ADD, lambda on: int(on.character.stats.precision * AIM_SHARE)
            ),
            Effect((Check.HIT,), Stage.ADVANTAGE, 1),
        ),
        only_when=msg("The target is the one aimed at"),
        only_with=Trait.RANGED,
        from_move=True,
    ),
    Condition.HELD: ConditionRule(
        msg("Held in a grapple"),
        msg(
            "You cannot move, and evade at a disadvantage. Struggle, or make a full attack at two "
            "layers of disadvantage."
        ),
        (Effect((Check.HIT,), Stage.ADVANTAGE, -2), Effect((Check.EVASION,), Stage.ADVANTAGE, -1)),
        bars=(Bar.MOVING,),
        from_move=True,
    ),
    Condition.HOLDING: ConditionRule(
        msg("Holding a grapple"),
        msg(
            "You move at half speed and attack the one you hold at a disadvantage. Over "
            "{damage} damage breaks your grip.",
            damage=GRIP_BREAK,
        ),
        (Effect((Check.HIT,), Stage.ADVANTAGE, -1),),
        only_when=msg("The target is the one held"),
        move_share=_HALF,
        from_move=True,
    ),
}


# The conditions to which a creature can be immune: all but the passing effects of moves.
AILMENTS = tuple(condition for condition, rule in CONDITIONS.items() if not rule.from_move)

# What a failed defence or a grapple ends
POISED = (Condition.BRACED, Condition.AIMING, Condition.AIMED)

_SENSES = (Condition.BLIND, Condition.DEAF)
_FOR_A_ROUND = {each for each, rule in CONDITIONS.items() if rule.ends is Ends.ONE_ROUND}

BAR_NAMES = {
    Bar.ACTING: msg("Cannot act"),
    Bar.MOVING: msg("Cannot move"),
    Bar.EVADING: msg("Cannot evade"),
    Bar.REACTING: msg("Cannot react"),
    Bar.CASTING: msg("Cannot cast"),
}


def rule_of(condition: AnyCondition) -> ConditionRule:
    """Give the row of a condition, whether it is the book's or a GM's."""
    return CONDITIONS[condition] if isinstance(condition, Condition) else _own_rule(condition)


@lru_cache(maxsize=256)
def _own_rule(own: OwnCondition) -> ConditionRule:
    parts = tuple(_summary(own))
    return ConditionRule(
        verbatim(own.name) if own.name.strip() else msg("Unnamed effect"),
        msg("{effects}.", effects=parts) if parts else msg("It changes no dice."),
        tuple(effect for change in own.changes for effect in _effects(change)),
        Ends.DECAYS if own.fades else Ends.BY_HAND,
        tick_dice=own.tick_dice,
        bars=own.bars,
    )


def _effects(change: PoolChange) -> tuple[Effect, ...]:
    checks = change.checks or EVERY_ROLL
    return (
        Effect(checks, Stage.SHARE, lambda on: Fraction(change.percent * on.layers, 100)),
        Effect(checks, Stage.FLAT, lambda on: change.dice * on.layers),
        Effect(checks, Stage.ADVANTAGE, change.advantage),
    )


def _summary(own: OwnCondition) -> Iterator[Text]:
    yield from map(change_name, own.changes)
    if own.tick_dice:
        yield msg("{dice}d2 HP lost each turn", dice=own.tick_dice)
    yield from (BAR_NAMES[each] for each in own.bars)
    if own.fades:
        yield msg("Fades by a layer a turn")
    if own.notes.strip():
        yield verbatim(own.notes.strip().rstrip(".。"))


def change_name(change: PoolChange) -> Text:
    """Word a change to pools, such as `Hit: +3 dice`."""
    amounts = (
        (change.dice, msg("{amount} dice", amount=f"{change.dice:+}")),
        (change.percent, msg("{amount} dice", amount=f"{change.percent:+}%")),
        (change.advantage, msg("advantage {amount}", amount=f"{change.advantage:+}")),
    )
    pools = tuple(CHECK_NAMES[check] for check in change.checks) or msg("Every pool")
    value = tuple(words for amount, words in amounts if amount) or amounts[0][1]
    return msg("{pools} {change}", pools=pools, change=value)


def layered(condition: AnyCondition, layers: int | None) -> Text:
    """Name a condition, with its layers if it can have several."""
    name = rule_of(condition).name
    if layers is None or most_layers(condition) == 1:
        return name
    return msg("{condition} {layers}", condition=name, layers=layers)


def lasting(effect: Text, rounds: int | None) -> Text:
    """Add to the name of an effect the rounds that it lasts, if they are counted."""
    if not rounds:
        return effect
    return msg_n("{effect} ({n} round)", "{effect} ({n} rounds)", rounds, effect=effect)


@lru_cache(maxsize=256)
def status_name(status: Status) -> Text:
    """Name a status, with its layers."""
    return layered(status.condition, status.layers)


def status_label(status: Status) -> Text:
    """Name a status with the rounds that it has left."""
    return lasting(status_name(status), status.rounds)


def is_timed(status: Status) -> bool:
    """Say whether a status runs out at the place in the order where it began."""
    return bool(status.rounds) or status.condition in _FOR_A_ROUND


def _barring(character: Character, bar: Bar) -> Text | None:
    for status in character.statuses:
        if bar in rule_of(status.condition).bars:
            return status_name(status)
    return None


def why_cannot_cast(character: Character) -> Text | None:
    """Name the condition that stops casting, if any does."""
    reason = _barring(character, Bar.CASTING)
    return reason and msg("{name} cannot cast: {reason}.", name=character.label, reason=reason)


def why_cannot_move(character: Character) -> Text | None:
    """Say why a character can take no step: it is prone, or a condition roots it."""
    if character.layers(Condition.PRONE):
        return msg("{name} must get up first.", name=character.label)
    if reason := _barring(character, Bar.MOVING):
        return msg("{name} cannot move: {reason}.", name=character.label, reason=reason)
    return why_cannot_act(character)


def why_cannot_react(character: Character) -> Text | None:
    """Say why a character can take no reaction, if that is so."""
    if reason := _barring(character, Bar.REACTING):
        return msg("{name} cannot react: {reason}.", name=character.label, reason=reason)
    return why_cannot_act(character)


def why_cannot_act(character: Character) -> Text | None:
    """Say why a character can take no action, if that is so."""
    if character.gone:
        if character.fate.life is Life.DEAD:
            return msg("{name} is dead.", name=character.label)
        return msg("{name} is out of the fight.", name=character.label)
    reason = _barring(character, Bar.ACTING) if character.statuses else None
    return reason and msg("{name} cannot act: {reason}.", name=character.label, reason=reason)


def can_evade(character: Character) -> bool:
    """Say whether a character's conditions allow an evasion roll."""
    return not (character.statuses and _barring(character, Bar.EVADING))


def sense_rolls(character: Character) -> tuple[Roll, ...]:
    """List the d100 rolls that an action needs first, one for each lost sense that it relies on."""
    rolls: tuple[Roll, ...] = ()
    for status in character.statuses:
        if status.condition in _SENSES and not status.waived:
            label = msg("Acting despite: {condition}", condition=status_name(status))
            rolls += (Roll(str(status.condition), label, Dice(1, 100), roller=character.label),)
    return rolls
