"""Starting a fight, passing the turn, and what each new turn and round brings."""

from msgspec.structs import replace

from touban.d2.death import count_down
from touban.d2.fight.commands import SetTurn, Start
from touban.d2.fight.events import Tone
from touban.d2.fight.scene import Scene, keyed
from touban.d2.fight.space.board import in_zone
from touban.d2.fight.state import MAX_COUNT, Combatant, Phase, Plan, Turn
from touban.d2.fight.turns.initiative import roll_everyone, roll_movement_dice, roll_newcomers
from touban.d2.movement import Pace
from touban.d2.states import Condition, Life
from touban.d2.upkeep import end_turn, leave_fight, start_turn
from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.text import msg


def start(scene: Scene, command: Start) -> Procedure[None]:
    if scene.encounter.phase is not Phase.SETUP:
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
    yield from _pass_to(scene, 0)


def next_turn(scene: Scene) -> Procedure[None]:
    active = scene.encounter.active
    if active is None:
        raise RuleError(msg("Start the fight first."))
    _need_fighters(scene)
    scene.apply(active, end_turn(scene[active].character))
    if scene.encounter.phase is Phase.ROUNDS:
        yield from roll_newcomers(scene)
        yield from roll_movement_dice(scene)
    yield from _pass_to(scene, scene.encounter.place_of(active) + 1)


def _need_fighters(scene: Scene) -> None:
    if all(each.character.gone for each in scene.encounter.combatants):
        raise RuleError(msg("There is nobody in the fight to take a turn."))


def _pass_to(scene: Scene, place: int) -> Procedure[None]:
    """Give the turn to the first who has one from this place on, in this round or the next."""
    _close_turns(scene)
    following = _next_in_line(scene, place)
    if following is None:
        yield from _new_round(scene)
        following = _next_in_line(scene, 0) or scene.encounter.combatants[0].id
    _open_turn(scene, following)
    scene.apply(following, (yield from keyed(start_turn(scene[following].character), following)))


def _close_turns(scene: Scene) -> None:
    scene.set(openings=())
    for each in scene.encounter.combatants:
        if each.turn.open:
            scene.edit_turn(each.id, open=False)


def _next_in_line(scene: Scene, place: int) -> int | None:
    """Effects end at their slot in the order even if the one who stood there has fallen."""
    for each in scene.encounter.combatants[place:]:
        for timer in scene.encounter.timers:
            if timer.slot == each.id:
                scene.relieve(timer.bearer, timer.condition)
        if not each.character.gone and (scene.encounter.round or each.ambusher):
            return each.id
    return None


def _new_round(scene: Scene) -> Procedure[None]:
    first = not scene.encounter.round
    for each in scene.encounter.combatants:
        if each.character.fate.life is Life.COUNTDOWN and scene.encounter.active:
            scene.apply(each.id, count_down(each.character))
        if first and each.character.layers(Condition.SURPRISED):
            scene.relieve(each.id, Condition.SURPRISED)
    if first:
        yield from roll_everyone(scene)
        yield from roll_movement_dice(scene)
    renewed = (
        replace(each, reacted=False) if each.reacted else each
        for each in scene.encounter.combatants
    )
    scene.set(combatants=tuple(renewed), round=min(scene.encounter.round + 1, MAX_COUNT))
    scene.say(msg("Round {round}", round=scene.encounter.round), Tone.ROUND)


def _open_turn(scene: Scene, who: int) -> None:
    combatant = scene[who]
    scene.say(msg("{name}’s turn", name=combatant.label), Tone.TURN)
    if combatant.turn.plan is Plan.READY:
        scene.say(msg("The trigger never came, so the readied action is lost."), Tone.REASON, 34)
    scene.set(active=who)
    scene.edit(who, turn=Turn(open=True))
    if scene.encounter.grid:
        inside = in_zone(scene.encounter, combatant)
        pace = Pace.COMBAT if inside else Pace.APPROACH
        scene.edit(who, pace=pace, entered_zone=inside or combatant.entered_zone)


def set_turn(scene: Scene, command: SetTurn) -> None:
    if scene.encounter.phase is Phase.SETUP:
        raise RuleError(msg("Start the fight first."))
    if command.round and scene.encounter.phase is Phase.ROUNDS:
        scene.set(round=command.round)
    _close_turns(scene)
    _open_turn(scene, command.who)


def out_of_turn_order(combatant: Combatant) -> Combatant:
    """What a combatant takes away from a fight."""
    return Combatant(
        combatant.id,
        leave_fight(combatant.character),
        combatant.side,
        combatant.tile,
        combatant.source,
        fears=combatant.fears,
        parts=combatant.parts,
    )


def end_fight(scene: Scene) -> None:
    rested = tuple(map(out_of_turn_order, scene.encounter.combatants))
    scene.set(combatants=rested, round=0, active=None, openings=())
    scene.say(msg("The fight is over."), Tone.ROUND)
    for each in rested:
        if each.character.fate.life in (Life.DYING, Life.COUNTDOWN):
            scene.say(msg("{name} is still dying, and needs help.", name=each.label), Tone.WARNING)
