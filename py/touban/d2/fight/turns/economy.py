"""What a turn has room for: one move, one action and, each round, one reaction."""

from fractions import Fraction

from msgspec.structs import replace

from touban.d2.fight.events import Tone
from touban.d2.fight.move import Answers, Attempt, Takes
from touban.d2.fight.scene import Scene
from touban.d2.fight.state import MAX_ACTIONS, Combatant, Encounter, Plan, Turn
from touban.d2.gear import metres_of
from touban.d2.mechanics.movement import Movement, movement
from touban.d2.rulebook.rulings import Ruled
from touban.d2.statuses.conditions import why_cannot_react
from touban.d2.statuses.states import Condition, Stance
from touban.dice.pool import Modifier, Stage
from touban.text import Text, msg

PLAN_NAMES = {
    Plan.FULL_ATTACK: msg("Full attack"),
    Plan.HELD_ATTACK: msg("Full attack while held"),
    Plan.FULL_MOVE: msg("Full-round move"),
    Plan.WITHDRAW: msg("Withdraw"),
    Plan.BREATHER: msg("Take a breather"),
    Plan.READY: msg("Ready an action"),
    Plan.STILL: msg("A whole-turn move"),
}

_TWO_ATTACKS = (Plan.FULL_ATTACK, Plan.HELD_ATTACK)


def allowance(encounter: Encounter, combatant: Combatant, plan: Plan) -> Movement:
    """Give how far a combatant may move in a turn spent in this way."""
    character = combatant.character
    usual = movement(character, encounter.settings, combatant.pace, full=plan is Plan.FULL_MOVE)
    carried = plan is Plan.FULL_ATTACK and character.stance is Stance.MOUNTED
    if plan is Plan.BREATHER:
        return Movement((*usual.reasons, Modifier(PLAN_NAMES[plan], 1, Stage.SCALE, per=2)))
    if plan in (*_TWO_ATTACKS, Plan.STILL) and not carried:
        return Movement((*usual.reasons, Modifier(PLAN_NAMES[plan], 0, Stage.SCALE)))
    return usual


def metres_moved(combatant: Combatant) -> Fraction:
    """Give the metres covered in a combatant's latest turn."""
    return metres_of(combatant.turn.moved_cm)


def metres_left(encounter: Encounter, combatant: Combatant) -> Fraction:
    """Give the metres that a combatant may still cover this turn."""
    if combatant.turn.stopped:
        return Fraction(0)
    whole = allowance(encounter, combatant, combatant.turn.plan).metres
    return metres_of(max(0, 100 * whole - combatant.turn.moved_cm))


def has_turn(encounter: Encounter, combatant: Combatant) -> bool:
    """Say whether it may act now: on its turn, on a readied action, or before turns begin."""
    turn = combatant.turn
    return turn.open or turn.plan is Plan.READY or not encounter.begun


def why_not_turn(encounter: Encounter, combatant: Combatant) -> Text | None:
    """Refuse one whose turn it is not."""
    if has_turn(encounter, combatant):
        return None
    return msg("It is not {name}’s turn.", name=combatant.label)


def why_cannot_respond(combatant: Combatant) -> Text | None:
    """Say why a combatant can do nothing in another's turn but evade and defend, if so.

    This guards every reaction, and also the braced strike and the spinning guard, which use none.
    """
    name, plan = combatant.label, combatant.turn.plan
    if plan is Plan.READY:
        return msg("{name} is waiting on a readied action and cannot react.", name=name)
    if plan in (Plan.BREATHER, Plan.WITHDRAW):
        return msg("{name} has spent this turn on: {plan}.", name=name, plan=PLAN_NAMES[plan])
    if combatant.character.layers(Condition.HELD):
        return msg("{name} is held and cannot react.", name=name)
    return why_cannot_react(combatant.character)


def why_no_reaction(combatant: Combatant) -> Text | None:
    """Say why a combatant cannot use its reaction (反應動作), if it cannot."""
    if combatant.reacted:
        return msg("{name} has no reaction left this round.", name=combatant.label)
    return why_cannot_respond(combatant)


def why_no_time(attempt: Attempt) -> Text | None:
    """Say why the actor's turn has no room for a move, if it has none."""
    encounter, actor, move = attempt.encounter, attempt.actor, attempt.move
    if move.takes is Takes.NOTHING or not encounter.begun:
        return None
    if move.takes is Takes.REACTION:
        return why_no_reaction(actor)
    if reason := why_not_turn(encounter, actor):
        return reason
    turn = _woken(actor.turn)
    if move.takes is Takes.MOVEMENT:
        unused = not (turn.moved_cm or turn.stopped) and turn.plan is Plan.NORMAL
        return None if unused else msg("{name} has no move left this turn.", name=actor.label)
    if turn.plan is move.follows:
        return None
    if turn.plan is not Plan.NORMAL and (move.takes is Takes.TURN or not turn.actions):
        plan = PLAN_NAMES[turn.plan]
        return msg("{name} has spent this turn on: {plan}.", name=actor.label, plan=plan)
    if not turn.actions:
        return msg("{name} has no action left this turn.", name=actor.label)
    if move.takes is Takes.TURN and not _may_declare(encounter, actor, move.plan):
        return msg("{name} has already used too much of this turn’s move.", name=actor.label)
    return None


def _may_declare(encounter: Encounter, actor: Combatant, plan: Plan) -> bool:
    """Some plans open a turn. Movement already made must fit any other; getting up is all of it."""
    if actor.turn.stopped and not actor.turn.moved_cm:
        return False
    if plan in (Plan.WITHDRAW, Plan.READY, Plan.FULL_MOVE):
        return not actor.turn.moved_cm
    return metres_moved(actor) <= allowance(encounter, actor, plan).metres


def _woken(turn: Turn) -> Turn:
    return (
        replace(turn, open=True, plan=Plan.NORMAL, trigger="") if turn.plan is Plan.READY else turn
    )


def wake(scene: Scene, who: int) -> None:
    """Start a waiting combatant's readied action, which is whatever it does next."""
    waiting = scene[who]
    if waiting.turn.plan is Plan.READY:
        scene.edit(who, turn=_woken(waiting.turn))
        scene.say(
            msg("{name} takes the readied action.", name=waiting.label),
            Tone.MOVE,
            Ruled.READIED_ACTION,
        )


def use_time(scene: Scene, attempt: Attempt) -> None:
    """Take from the actor's turn the action, movement, reaction or brace that a move uses."""
    who, move = attempt.actor.id, attempt.move
    if move.answers is Answers.BRACE:
        scene.edit_turn(who, brace_used=True)
    if move.takes is Takes.NOTHING or not scene.encounter.begun:
        return
    if move.takes is Takes.REACTION:
        scene.edit(who, reacted=True)
        return
    wake(scene, who)
    turn = scene[who].turn
    if move.takes is Takes.MOVEMENT:
        scene.edit_turn(who, stopped=True)
    elif move.takes is Takes.TURN:
        actions = {Plan.FULL_ATTACK: turn.actions + 1, Plan.READY: turn.actions}.get(move.plan, 0)
        scene.edit_turn(who, plan=move.plan, actions=min(actions, MAX_ACTIONS))
    else:
        _use_action(scene, attempt, turn)


def _use_action(scene: Scene, attempt: Attempt, turn: Turn) -> None:
    who, left = attempt.actor.id, max(0, turn.actions - 1)
    if attempt.character.layers(Condition.HELD) and attempt.move.damage:
        if turn.plan is Plan.NORMAL:
            reason = msg("An attack while held is a full attack, so a second one follows.")
            scene.say(reason, Tone.REASON, Ruled.HELD_VICTIM)
            left = turn.actions
        turn = replace(turn, plan=Plan.HELD_ATTACK)
    scene.edit(who, turn=replace(turn, actions=left))
