"""Carrying out a move."""

from msgspec.structs import replace

from touban.d2.fight.attack.gear_damage import SUNDER_NAMES
from touban.d2.fight.attack.pools import exchanges, extra_spend, shoots_where_aimed
from touban.d2.fight.attack.resolve import pay, strike
from touban.d2.fight.attempts import (
    attempt_of,
    can_counter,
    counters_of,
    provoked,
    total_cost,
    why_not,
)
from touban.d2.fight.commands import Act
from touban.d2.fight.events import Tone
from touban.d2.fight.move import Ask, Attempt
from touban.d2.fight.moves.holds import STRUGGLE
from touban.d2.fight.scene import Scene
from touban.d2.fight.space.openings import offer
from touban.d2.fight.turns.economy import use_time
from touban.d2.rulebook.rulings import Ruled
from touban.d2.stats import MAX_NAME, MAX_WORDS
from touban.d2.statuses.conditions import SENSE_TARGET, sense_rolls
from touban.d2.statuses.states import Condition
from touban.dice.rolls import Procedure, Roll
from touban.errors import RuleError
from touban.text import Text, msg, verbatim


def act(scene: Scene, command: Act) -> Procedure[None]:
    """Make a move: check it, pay for it, roll it, and offer the attacks that it invites."""
    attempt = attempt_of(scene.encounter, command)
    if reason := why_not(attempt):
        raise RuleError(reason)
    who, move = command.actor, attempt.move
    use_time(scene, attempt)
    _announce(scene, attempt)
    if openings := scene.encounter.openings:
        unseen = scene.encounter.is_unseen
        left = (e for e in openings if e.target != who or (command.unaware and unseen(e)))
        scene.set(openings=tuple(left))
    pay(scene, who, extra_spend(attempt) if move.pays_on_hit else total_cost(attempt))
    if (yield from _finds_the_way(scene, attempt)):
        yield from move.before(scene, attempt) or ()
        yield from _strike_all(scene, attempt)
        yield from move.after(scene, attempt) or ()
    if shoots_where_aimed(attempt):
        scene.relieve(who, Condition.AIMED)
    if invited := provoked(attempt):
        offer(scene, invited)


def headline(attempt: Attempt) -> Text:
    """Word who does what to whom."""
    name, move = attempt.actor.label, attempt.move.name
    if attempt.act.improvised.name and Ask.IMPROVISED in attempt.move.asks:
        move = verbatim(attempt.act.improvised.name)
    if not attempt.targets:
        return msg("{name}: {move}", name=name, move=move)
    targets = tuple([target.label for target in attempt.targets])
    return msg("{name} → {targets}: {move}", name=name, move=move, targets=targets)


def _parties(attempt: Attempt) -> tuple[int, ...]:
    return attempt.actor.id, *(each.id for each in attempt.targets)


def _announce(scene: Scene, attempt: Attempt) -> None:
    command = attempt.act
    scene.say(headline(attempt), Tone.MOVE, who=_parties(attempt))
    if command.note.strip() and Ask.NOTE in attempt.move.asks:
        scene.say(msg("“{note}”", note=command.note.strip()[:MAX_WORDS]))
    if command.called and attempt.aims:
        scene.say(
            msg("Aimed at: {part}.", part=command.called.part.strip()[:MAX_NAME]),
            who=(command.actor,),
        )
    if gear := attempt.sunders:
        scene.say(SUNDER_NAMES[gear])
    if command.overrule and (
        reason := why_not(replace(attempt, act=replace(command, overrule=False)))
    ):
        scene.say(msg("The GM allows it despite this: {reason}", reason=reason), Tone.REASON)


def senses_needed(attempt: Attempt) -> tuple[Roll, ...]:
    """List the d100 rolls that a lost sense demands first.

    A move on oneself needs none, nor does a struggle with the one who is holding on.
    """
    if not (rolls := sense_rolls(attempt.actor.character)):
        return ()
    who = attempt.actor.id
    must_find = any(target.id != who for target in attempt.targets) and attempt.move is not STRUGGLE
    return tuple(attempt.own(replace(roll, who=who)) for roll in rolls if must_find)


def _finds_the_way(scene: Scene, attempt: Attempt) -> Procedure[bool]:
    for roll in senses_needed(attempt):
        if (yield from scene.throw(roll)) < SENSE_TARGET:
            scene.say(
                msg("It takes {total} or more, so the action is lost.", total=SENSE_TARGET),
                ruling=Ruled.LOST_SENSES,
                who=(attempt.actor.id,),
            )
            return False
    return True


def _strike_all(scene: Scene, attempt: Attempt) -> Procedure[None]:
    """Strike each target, unless a counter on the way ends the move first."""
    waiting = exchanges(attempt)
    for counter, passed in counters_of(attempt):
        for exchange in waiting:
            if exchange.target.id in passed:
                yield from strike(scene, attempt, exchange)
        waiting = [each for each in waiting if each.target.id not in passed]
        if (yield from _stopped_by(scene, counter, attempt)):
            scene.say(
                msg("The counter succeeds, so the move goes no further."),
                ruling=Ruled.COUNTER_SUCCESS,
                who=(attempt.actor.id,),
            )
            return
    for exchange in waiting:
        yield from strike(scene, attempt, exchange)


def _stopped_by(scene: Scene, counter: Attempt, attempt: Attempt) -> Procedure[bool]:
    # The blows so far may have felled, barred or pushed away the one who meant to counter.
    if not can_counter(replace(counter, actor=scene[counter.actor.id])):
        return False
    use_time(scene, counter)
    scene.say(headline(counter), who=_parties(counter))
    won = False
    if (yield from _finds_the_way(scene, counter)):
        won = yield from strike(scene, counter, exchanges(counter)[0])
    yield from counter.move.after(scene, counter) or ()
    return counter.opening in scene.cut_short or (won and attempt.move.foiled_by_opportunity)
