"""Losing and regaining HP, and the wounds that a blow leaves."""

from collections.abc import Callable
from fractions import Fraction

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.gear import Edge
from touban.d2.mechanics.death import Change, collapse, die, fall, fallen
from touban.d2.settings import Settings
from touban.d2.statuses.conditions import FATAL_FATIGUE, GRIP_BREAK, rule_of, status_label
from touban.d2.statuses.stances import STANCES
from touban.d2.statuses.states import (
    MAX_OWN_CONDITIONS,
    AnyCondition,
    Condition,
    Fate,
    Life,
    OwnCondition,
    Stance,
    lasts,
    most_layers,
)
from touban.dice.pool import Dice
from touban.dice.rolls import Outcome, Roll
from touban.errors import RuleError
from touban.text import Text, msg

WEAPON_WOUND = 7
FALL_STEP_METRES = 10
FALL_STEP_DICE = 6
KILOGRAMS_A_POINT = 5
WOUNDS = (Condition.INJURY, Condition.BLEEDING)

_WOUND_BY_EDGE = {Edge.BLUNT: Condition.INJURY, Edge.SHARP: Condition.BLEEDING}


def then(change: Change, step: Callable[[Character], Change]) -> Change:
    """Follow one change with another, and keep the events of both."""
    following = step(change.state)
    return Outcome(following.state, change.events + following.events)


def set_condition(character: Character, condition: AnyCondition, layers: int) -> Change:
    """Set layers, with whatever else the rules attach to them."""
    if layers > character.layers(condition) and (reason := why_spared(character, condition)):
        return Outcome(character, (reason,))
    return _with_condition(character, character.with_layers(condition, layers), condition)


def give(
    character: Character, condition: AnyCondition, layers: int = 1, rounds: int | None = None
) -> Change:
    """Add layers, for so many rounds or else the usual time. Of two times, the longer holds."""
    if reason := why_spared(character, condition):
        return Outcome(character, (reason,))
    had, rounds = character.status(condition), rounds or lasts(condition)
    if had:
        rounds = had.rounds and rounds and max(had.rounds, rounds)
        if had.layers == most_layers(condition) and (had.condition, had.rounds) == (
            condition,
            rounds,
        ):
            return Outcome(character)
    changed = character.with_layers(condition, (had.layers if had else 0) + layers)
    if (status := changed.status(condition)) and status.rounds != rounds:
        changed = changed.with_status(replace(status, rounds=rounds))
    return _with_condition(character, changed, condition)


def why_spared(character: Character, condition: AnyCondition) -> Text | None:
    """Say why a character cannot be given a condition, if it cannot."""
    if character.is_immune(condition):
        name = rule_of(condition).name
        return msg("{name} is immune to: {condition}.", name=character.label, condition=name)
    if not (isinstance(condition, Condition) or character.status(condition)):
        own = sum(isinstance(each.condition, OwnCondition) for each in character.statuses)
        if own >= MAX_OWN_CONDITIONS:
            return msg(
                "{name} already has {most} custom conditions, and can take no more.",
                name=character.label,
                most=MAX_OWN_CONDITIONS,
            )
    return None


def count_round(character: Character, condition: AnyCondition, rounds: int = 1) -> Change:
    """Count rounds off a timed condition. Time alone wakes nobody at 0 HP, and raises no dead."""
    status = character.status(condition)
    if status is None:
        return Outcome(character)
    if status.rounds and status.rounds > rounds:
        return Outcome(character.with_status(replace(status, rounds=status.rounds - rounds)))
    down = fallen(character) or character.fate.life is Life.STABLE
    if down and condition in (Condition.UNCONSCIOUS, Condition.FATIGUE):
        return Outcome(character.with_status(replace(status, rounds=None)))
    return set_condition(character, condition, 0)


def _with_condition(character: Character, changed: Character, condition: AnyCondition) -> Change:
    status = changed.status(condition)
    if status == character.status(condition):
        return Outcome(character)
    name = character.label
    if status is None:
        event = msg("{name} is rid of: {condition}.", name=name, condition=rule_of(condition).name)
    else:
        event = msg("{name} now has: {condition}.", name=name, condition=status_label(status))
    wakeful = status is None or condition is not Condition.UNCONSCIOUS
    change = Outcome(changed if wakeful else collapse(changed), (event,))
    if condition is not Condition.FATIGUE or _exhausted(changed) == _exhausted(character):
        return change
    return then(change, die if _exhausted(changed) else _undo_death)


def _exhausted(character: Character) -> bool:
    return character.layers(Condition.FATIGUE) >= FATAL_FATIGUE


def _undo_death(character: Character) -> Change:
    """Take back a death by fatigue, as when its fifth level was set by mistake."""
    living = replace(character, fate=Fate())
    return set_condition(living, Condition.UNCONSCIOUS, 0) if living.hp else fall(living)


def wounds(character: Character, damage: int, edge: Edge) -> tuple[Condition, ...]:
    """List the wounds that a blow of this damage and edge leaves."""
    if damage >= character.major_wound:
        return WOUNDS
    return (_WOUND_BY_EDGE[edge],) if damage >= WEAPON_WOUND and edge in _WOUND_BY_EDGE else ()


def lose_hp(character: Character, amount: int) -> Change:
    """Take HP by something that is no blow, such as bleeding. It wounds and breaks nothing."""
    if amount <= 0:
        return Outcome(character)
    most = character.max_hp
    lost = min(most, character.hp_lost + amount)
    hurt = replace(character, hp_lost=lost)
    event = msg(
        "{name} loses {amount} HP and has {hp} of {most}.",
        name=character.label,
        amount=amount,
        hp=most - lost,
        most=most,
    )
    change = Outcome(hurt, (event,))
    return change if lost < most else then(change, lambda down: fall(down, amount - character.hp))


def take_hit(
    character: Character,
    damage: int,
    settings: Settings,
    edge: Edge = Edge.NONE,
    allowed_wounds: tuple[Condition, ...] = WOUNDS,
) -> Change:
    """Apply one blow's final damage, with its wounds and whatever it breaks."""
    change = lose_hp(character, damage)
    for wound in wounds(character, damage, edge):
        if wound in allowed_wounds:
            wounded = give(change.state, wound)
            change = Outcome(wounded.state, change.events + wounded.events)
    if damage > settings.stance_break and character.stance is not Stance.NONE:
        change = then(change, _break_stance)
    if damage > GRIP_BREAK and character.layers(Condition.HOLDING):
        change = then(change, lambda hurt: set_condition(hurt, Condition.HOLDING, 0))
    return change


def _break_stance(character: Character) -> Change:
    rule = STANCES[character.stance]
    if not rule.can_break:
        return Outcome(character)
    reeling = replace(character, stance=Stance.NONE).with_layers(Condition.OFF_BALANCE, 1)
    event = msg("{name} loses {stance} and is off balance.", name=character.label, stance=rule.name)
    return Outcome(reeling, (event,))


def heal(character: Character, amount: int) -> Change:
    """Restore HP. Any HP ends the danger of death; waking is left to the GM."""
    if character.fate.life is Life.DEAD:
        raise RuleError(msg("{name} is dead.", name=character.label))
    healed = set_hp(character, character.hp + amount).state
    event = msg(
        "{name} regains {amount} HP and has {hp} of {most}.",
        name=character.label,
        amount=healed.hp - character.hp,
        hp=healed.hp,
        most=healed.max_hp,
    )
    return Outcome(healed, (event,))


def set_hp(character: Character, hp: int) -> Change:
    """Overrule HP. It leaves no wounds, and can bring back the dead."""
    changed = replace(character, hp_lost=character.max_hp - max(0, min(hp, character.max_hp)))
    event = msg(
        "{name} has {hp} of {most} HP.", name=character.label, hp=changed.hp, most=changed.max_hp
    )
    if changed.hp:
        if _exhausted(changed):
            changed = changed.with_layers(Condition.FATIGUE, FATAL_FATIGUE - 1)
        return Outcome(replace(changed, fate=Fate()), (event,))
    change = Outcome(changed, (event,))
    return then(change, fall) if character.hp else change


def why_no_bandage(character: Character) -> Text | None:
    """Refuse a bandage to one who needs none."""
    if character.layers(Condition.BLEEDING) or character.layers(Condition.BURNING):
        return None
    return msg("{name} has no bleeding or burns to bandage.", name=character.label)


def bandage(character: Character) -> Change:
    """Bandage a character's wounds (包紮)."""
    if reason := why_no_bandage(character):
        raise RuleError(reason)
    staunched = set_condition(character, Condition.BLEEDING, 0)
    return then(staunched, lambda patient: set_condition(patient, Condition.BURNING, 0))


def fall_roll(metres: int | Fraction, kilograms: int | Fraction = 0) -> Roll:
    """Make the damage roll of a fall (墜落傷害) or, with a weight, a falling object (砸傷)."""
    label = msg("Falling object") if kilograms else msg("Fall damage")
    return Roll(
        "fall",
        label,
        Dice(
            FALL_STEP_DICE * (metres // FALL_STEP_METRES),
            bonus=kilograms // KILOGRAMS_A_POINT if metres else 0,
        ),
    )
