"""Starting a fight, passing the turn, and what each new turn and round brings."""

from operator import attrgetter

from msgspec.structs import replace

from touban.d2.fight.commands import NextTurn, SetTurn, Start
from touban.d2.fight.events import Tone
from touban.d2.fight.scene import Scene, keyed
from touban.d2.fight.space.board import in_zone
from touban.d2.fight.state import Combatant, Phase, TurnStage
from touban.d2.fight.turns.initiative import (
    has_rolls_due,
    roll_everyone,
    roll_movement_dice,
    roll_newcomers,
)
from touban.d2.mechanics.death import count_down
from touban.d2.mechanics.harm import count_round
from touban.d2.mechanics.movement import Pace
from touban.d2.mechanics.upkeep import expire, leave_fight, start_turn
from touban.d2.rulebook.rulings import Ruled
from touban.d2.stats import MAX_COUNT
from touban.d2.statuses.conditions import Ends
from touban.d2.statuses.states import Condition
from touban.d2.turn import Plan, Turn
from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.text import msg

_NEW_TURN = Turn(open=True)
_is_gone = attrgetter("character.gone")


def start(scene: Scene, command: Start) -> Procedure[None]:
    """Begin a fight, with an ambush or with initiative."""
    if scene.encounter.begun:
        raise RuleError(msg("The fight has already begun."))
    _need_fighters(scene)
    if set(command.ambushers) & set(command.surprised):
        raise RuleError(msg("Nobody can both spring an ambush and be surprised by it."))
    if command.surprised and not command.ambushers:
        raise RuleError(msg("Choose who springs the ambush."))
    if scene.encounter.lethal:
        scene.say(msg("Warning: characters can die in this fight."), Tone.WARNING)
    for who in command.ambushers:
        scene.edit(who, ambusher=True)
    if command.ambushers:
        scene.say(msg("Ambush"), Tone.ROUND)
        for who in command.surprised:
            scene.afflict(who, Condition.SURPRISED)
        yield from roll_movement_dice(scene, everyone=False)
    yield from _pass_on(scene)


def next_turn(scene: Scene, command: NextTurn) -> Procedure[None]:
    """End the present turn, fit in late arrivals, and begin the next turn."""
    active = scene.encounter.active
    if active is None:
        raise RuleError(msg("Start the fight first."))
    _need_fighters(scene)
    unseen = tuple(filter(scene.encounter.is_unseen, scene.encounter.openings))
    _end_turn(scene, active)
    if scene.encounter.round and has_rolls_due(scene.encounter):
        yield from roll_newcomers(scene)
        yield from roll_movement_dice(scene)
    yield from _pass_on(scene)
    if command.unaware:
        scene.set(openings=unseen)


def has_fighters(scene: Scene) -> bool:
    """Say whether anyone is left to take a turn."""
    return not all(map(_is_gone, scene.encounter.combatants))


def _need_fighters(scene: Scene) -> None:
    if not has_fighters(scene):
        raise RuleError(msg("There is nobody in the fight to take a turn."))


def _end_turn(scene: Scene, who: int) -> None:
    """Conditions fade once a round, however often the turn is given back."""
    combatant = scene[who]
    if combatant.stage is not TurnStage.OVER:
        if combatant.character.statuses:
            scene.apply(who, expire(combatant.character, Ends.DECAYS))
        scene.edit(who, stage=TurnStage.OVER, turn=replace(combatant.turn, open=False))


def _pass_on(scene: Scene, chosen: int | None = None) -> Procedure[None]:
    """Give the turn to the first in the order who has yet to act, in this round or the next.

    One whom the start of its turn takes out of the fight passes it on at once.
    """
    _close_turns(scene)
    while True:
        who = chosen or _next_in_line(scene)
        if who is None:
            yield from _new_round(scene)
            who = _next_in_line(scene) or scene.encounter.combatants[0].id
        dropped_out = yield from _begin_turn(scene, who)
        if not (dropped_out and has_fighters(scene)):
            return
        _end_turn(scene, who)
        chosen = None


def _close_turns(scene: Scene) -> None:
    if scene.encounter.openings:
        scene.set(openings=())
    for each in scene.encounter.combatants:
        if each.turn.open:
            scene.edit_turn(each.id, open=False)


def _next_in_line(scene: Scene) -> int | None:
    """Effects end at their slot in the order even if the one who stood there has fallen."""
    in_rounds, over, passed, following = scene.encounter.round, TurnStage.OVER, set(), None
    for each in scene.encounter.combatants:
        if each.stage is not over:
            if (in_rounds or each.ambusher) and not each.character.gone:
                following = each.id
                break
            passed.add(each.id)
    if passed:
        _end_timers(scene, passed)
        everyone = scene.encounter.combatants
        order = [replace(each, stage=over) if each.id in passed else each for each in everyone]
        scene.set(combatants=tuple(order))
    return following


def _end_timers(scene: Scene, slots: set[int]) -> None:
    for timer in scene.encounter.timers:
        if timer.slot in slots:
            scene.apply(timer.bearer, count_round(scene[timer.bearer].character, timer.condition))


def _new_round(scene: Scene) -> Procedure[None]:
    first = not scene.encounter.round
    for each in scene.encounter.combatants:
        if each.character.dying and scene.encounter.active:
            scene.apply(each.id, count_down(each.character))
        if first and each.character.layers(Condition.SURPRISED):
            scene.relieve(each.id, Condition.SURPRISED)
    if first:
        yield from roll_everyone(scene)
        yield from roll_movement_dice(scene)
    renewed = (
        replace(each, reacted=False, stage=TurnStage.TO_COME) for each in scene.encounter.combatants
    )
    scene.set(combatants=tuple(renewed), round=min(scene.encounter.round + 1, MAX_COUNT))
    scene.say(msg("Round {round}", round=scene.encounter.round), Tone.ROUND)


def _begin_turn(scene: Scene, who: int) -> Procedure[bool]:
    """Bring what the start of a turn brings, once a round. Returns whether that was the end."""
    combatant = scene[who]
    fresh = combatant.stage is TurnStage.TO_COME
    if fresh and scene.encounter.timers:
        _end_timers(scene, {who})
        combatant = scene[who]
    scene.say(msg("{name}’s turn", name=combatant.label), Tone.TURN, who=(who,))
    if combatant.turn.plan is Plan.READY:
        scene.say(
            msg("The trigger never came, so the readied action is lost."),
            Tone.REASON,
            Ruled.READIED_ACTION,
        )
    scene.set(active=who)
    pace = combatant.pace
    if scene.encounter.grid:
        pace = Pace.COMBAT if in_zone(scene.encounter, combatant) else Pace.APPROACH
    stage = TurnStage.BEGUN if fresh else combatant.stage
    scene.edit(who, turn=_NEW_TURN, pace=pace, stage=stage)
    if fresh and (combatant.character.statuses or not combatant.character.hp):
        scene.apply(who, (yield from keyed(start_turn(combatant.character), who)))
        return scene[who].character.gone and not combatant.character.gone
    return False


def set_turn(scene: Scene, command: SetTurn) -> Procedure[None]:
    """Give the turn to anyone. One who had it and has used none of it will get it back."""
    active = scene.encounter.active
    if active is None:
        raise RuleError(msg("Start the fight first."))
    if command.round and scene.encounter.phase is Phase.ROUNDS:
        scene.set(round=command.round)
    if scene[active].stage is TurnStage.TO_COME:
        scene.edit(active, stage=TurnStage.BEGUN)
    if scene[command.who].id != active and scene[active].turn != _NEW_TURN:
        _end_turn(scene, active)
    yield from _pass_on(scene, command.who)


def out_of_turn_order(combatant: Combatant) -> Combatant:
    """Strip a combatant of all that belongs to one fight."""
    return Combatant(
        combatant.id,
        leave_fight(combatant.character),
        combatant.side,
        combatant.tile,
        combatant.source,
        hidden=combatant.hidden,
        alias=combatant.alias,
        fears=combatant.fears,
        parts=combatant.parts,
    )


def end_fight(scene: Scene) -> None:
    """Leave turn order, and warn of anyone who is still dying."""
    rested = tuple(map(out_of_turn_order, scene.encounter.combatants))
    scene.set(combatants=rested, round=0, active=None, openings=())
    scene.say(msg("The fight is over."), Tone.ROUND)
    for each in rested:
        if each.character.dying:
            scene.say(msg("{name} is still dying, and needs help.", name=each.label), Tone.WARNING)
