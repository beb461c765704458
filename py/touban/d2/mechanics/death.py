"""At 0 HP: death saves (死亡檢定) and the countdown (死亡倒數)."""

from typing import TypeAlias

from msgspec.structs import replace

from touban.d2.character import Character, Role
from touban.d2.statuses.conditions import POISED
from touban.d2.statuses.states import COUNTDOWN_ROUNDS, SAVES_NEEDED, Condition, Fate, Life, Stance
from touban.dice.pool import Dice
from touban.dice.rolls import Outcome, Procedure, Roll
from touban.errors import RuleError
from touban.text import Text, msg, msg_in, msg_n

SAVE_TARGET = 50

Change: TypeAlias = Outcome[Character, Text]

LIFE_NAMES = {
    Life.ALIVE: msg_in("d2", "Alive"),
    Life.DYING: msg_in("d2", "Dying"),
    Life.STABLE: msg_in("d2", "Stable"),
    Life.COUNTDOWN: msg("Death countdown"),
    Life.OUT: msg("Out of the fight"),
    Life.DEAD: msg_in("d2", "Dead"),
}


def collapse(character: Character) -> Character:
    """Lose consciousness, and with it whatever took effort to keep up."""
    limp = character.without(
        *POISED, Condition.HOLDING, Condition.FULL_DEFENCE, Condition.FULL_EVASION
    )
    return replace(limp.with_layers(Condition.UNCONSCIOUS, 1), stance=Stance.NONE)


def fall(character: Character, overflow: int = 0) -> Change:
    """Apply what follows a loss that leaves a character at 0 HP, with `overflow` to spare."""
    name = character.label
    if character.gone or character.fate.life is Life.COUNTDOWN:
        return Outcome(character)
    if character.role is Role.NPC:
        out = replace(collapse(character), fate=Fate(Life.OUT))
        return Outcome(out, (msg("{name} is out of the fight.", name=name),))
    if overflow > character.max_hp:
        cause = msg(
            "The {overflow} damage left over is more than the maximum HP of {name}.",
            overflow=overflow,
            name=name,
        )
        return _start_countdown(collapse(character), cause)
    if character.fate.life is Life.DYING:
        return Outcome(character)
    dying = replace(collapse(character), fate=Fate(Life.DYING))
    return Outcome(dying, (msg("{name} falls unconscious and must make death saves.", name=name),))


def fallen(character: Character) -> bool:
    """Say whether a character is dead or down for want of HP, which no waking can mend."""
    return character.gone or (not character.hp and character.fate.life is not Life.ALIVE)


def restated(before: Character, after: Character) -> Character:
    """Settle an edit of a sheet: it raises nobody who fell, and leaves nobody standing at 0 HP.

    One who is down falls anew on becoming, or ceasing to be, an NPC who makes no death saves.
    """
    recast = (before.role is Role.NPC) != (after.role is Role.NPC)
    if recast and not after.hp and after.fate.life not in (Life.ALIVE, Life.DEAD):
        return fall(replace(after, fate=Fate())).state
    if after.hp_lost and before.hp and not after.hp:
        return fall(replace(after, hp_lost=after.max_hp)).state
    if before.hp or before.fate.life is Life.ALIVE:
        return after
    return replace(after, hp_lost=after.max_hp)


def die(character: Character) -> Change:
    """Make a character dead."""
    dead = replace(collapse(character), fate=Fate(Life.DEAD))
    return Outcome(dead, (msg("{name} dies.", name=character.label),))


def death_save_roll(character: Character) -> Roll:
    """Make the d100 roll of a death save."""
    return Roll("death", msg("Death save"), Dice(1, 100), roller=character.label)


def death_save(character: Character) -> Procedure[Change]:
    """Roll a death save (死亡檢定), and apply what follows from it."""
    name, fate = character.label, character.fate
    if fate.life is not Life.DYING:
        raise RuleError(msg("{name} is not making death saves.", name=name))
    total = yield death_save_roll(character)
    if total >= SAVE_TARGET:
        fate = replace(fate, successes=fate.successes + 1)
        event = msg("{name} passes a death save with {total}.", name=name, total=total)
    else:
        fate = replace(fate, failures=fate.failures + 1)
        event = msg("{name} fails a death save with {total}.", name=name, total=total)
    if total == 1 or fate.failures == SAVES_NEEDED:
        return _start_countdown(character, event)
    if fate.successes == SAVES_NEEDED:
        return _pull_through(character, event)
    return Outcome(replace(character, fate=fate), (event,))


def why_not_dying(character: Character) -> Text | None:
    """Refuse help for the dying to one who is not."""
    return None if character.dying else msg("{name} is not dying.", name=character.label)


def stabilise(character: Character) -> Change:
    """Help from someone else, which stops the saves or the countdown."""
    if reason := why_not_dying(character):
        raise RuleError(reason)
    stable = replace(character, fate=Fate(Life.STABLE))
    return Outcome(stable, (msg("{name} is helped and is stable.", name=character.label),))


def count_down(character: Character) -> Change:
    """Advance the countdown as a round ends, counting the round in which it began."""
    if character.fate.life is not Life.COUNTDOWN:
        return Outcome(character)
    left = character.fate.rounds_left - 1
    return set_countdown(character, left) if left else die(character)


def set_countdown(character: Character, rounds_left: int) -> Change:
    """Overrule how many rounds of the countdown are left."""
    if character.fate.life is not Life.COUNTDOWN:
        raise RuleError(msg("{name} is not dying.", name=character.label))
    event = msg_n(
        "{name} has {n} round left to be helped.",
        "{name} has {n} rounds left to be helped.",
        rounds_left,
        name=character.label,
    )
    return Outcome(replace(character, fate=Fate(Life.COUNTDOWN, rounds_left=rounds_left)), (event,))


def _start_countdown(character: Character, cause: Text) -> Change:
    event = msg(
        "{name} dies unless helped within {rounds} rounds, counting this one.",
        rounds=COUNTDOWN_ROUNDS,
        name=character.label,
    )
    return Outcome(replace(character, fate=Fate(Life.COUNTDOWN)), (cause, event))


def _pull_through(character: Character, cause: Text) -> Change:
    # A wound left open would take the single point straight back.
    closed = character.without(Condition.BLEEDING, Condition.BURNING)
    stable = replace(closed, hp_lost=max(0, character.max_hp - 1), fate=Fate(Life.STABLE))
    event = msg("{name} is stable at 1 HP, still unconscious.", name=character.label)
    return Outcome(stable, (cause, event))
