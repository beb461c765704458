"""What a turn has room for: one move, one action and, each round, one reaction."""

from msgspec.structs import replace

from touban.d2.fight.events import Tone
from touban.d2.fight.move import Answers, Attempt, Takes
from touban.d2.fight.scene import Scene
from touban.d2.fight.state import Combatant, Encounter
from touban.d2.mechanics.movement import Movement, movement
from touban.d2.rulebook.rulings import Ruled
from touban.d2.statuses.conditions import why_cannot_react
from touban.d2.statuses.states import Condition, Stance
from touban.d2.turn import MAX_ACTIONS, Plan, Turn
from touban.dice.pool import Modifier, Stage
from touban.grid.ruler import Length, metres_of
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

_UNDECLARED = (Plan.NORMAL, Plan.READY)  # A readied turn is a normal one once it is taken.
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


def metres_moved(combatant: Combatant) -> Length:
    """Give the metres covered in a combatant's latest turn."""
    return metres_of(combatant.turn.moved_cm)


def metres_left(encounter: Encounter, combatant: Combatant) -> Length:
    """Give the metres that a combatant may still cover this turn."""
    if combatant.turn.stopped:
        return 0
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
    turn, takes = actor.turn, move.takes
    if not encounter.begun or takes is Takes.NOTHING:
        return None
    if takes is Takes.REACTION:
        return why_no_reaction(actor)
    if reason := why_not_turn(encounter, actor):
        return reason
    undeclared = turn.plan in _UNDECLARED
    if takes is Takes.MOVEMENT:
        unused = undeclared and not (turn.moved_cm or turn.stopped)
        return None if unused else msg("{name} has no move left this turn.", name=actor.label)
    if turn.plan is move.follows:
        return None
    if not undeclared and (takes is Takes.TURN or not turn.actions):
        plan = PLAN_NAMES[turn.plan]
        return msg("{name} has spent this turn on: {plan}.", name=actor.label, plan=plan)
    if not turn.actions:
        return msg("{name} has no action left this turn.", name=actor.label)
    if takes is Takes.TURN and not _may_declare(encounter, actor, move.plan):
        return msg("{name} has already used too much of this turn’s move.", name=actor.label)
    return None


def _may_declare(encounter: Encounter, actor: Combatant, plan: Plan) -> bool:
    """Some plans open a turn. Movement already made must fit any other; getting up is all of it."""
    if actor.turn.stopped and not actor.turn.moved_cm:
        return False
    if plan in (Plan.WITHDRAW, Plan.READY, Plan.FULL_MOVE):
        return not actor.turn.moved_cm
    return metres_moved(actor) <= allowance(encounter, actor, plan).metres


def wake(scene: Scene, who: int) -> Turn:
    """Give the turn of one who is about to act. If it was waiting, this is its readied action."""
    waiting = scene[who]
    if waiting.turn.plan is not Plan.READY:
        return waiting.turn
    scene.edit_turn(who, open=True, plan=Plan.NORMAL, trigger="")
    line = msg("{name} takes the readied action.", name=waiting.label)
    scene.say(line, Tone.MOVE, Ruled.READIED_ACTION, who=(who,))
    return scene[who].turn


def use_time(scene: Scene, attempt: Attempt) -> None:
    """Take from the actor's turn the action, movement, reaction or brace that a move uses."""
    who, move = attempt.actor.id, attempt.move
    if move.answers is Answers.BRACE:
        scene.edit_turn(who, brace_used=True)
    match move.takes if scene.encounter.begun else None:
        case Takes.ACTION:
            scene.edit(who, turn=_after_action(scene, attempt, wake(scene, who)))
        case Takes.MOVEMENT:
            scene.edit(who, turn=replace(wake(scene, who), stopped=True))
        case Takes.TURN:
            left = wake(scene, who).actions
            left = {Plan.FULL_ATTACK: left + 1, Plan.READY: left}.get(move.plan, 0)
            scene.edit_turn(who, plan=move.plan, actions=min(left, MAX_ACTIONS))
        case Takes.REACTION:
            scene.edit(who, reacted=True)


def _after_action(scene: Scene, attempt: Attempt, turn: Turn) -> Turn:
    left = max(0, turn.actions - 1)
    if not (attempt.character.layers(Condition.HELD) and attempt.move.damage):
        return replace(turn, actions=left)
    if turn.plan is Plan.NORMAL:
        reason = msg("An attack while held is a full attack, so a second one follows.")
        scene.say(reason, Tone.REASON, Ruled.HELD_VICTIM)
        left = turn.actions
    return replace(turn, plan=Plan.HELD_ATTACK, actions=left)
