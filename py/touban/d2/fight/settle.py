"""The loose ends that are tied after every command, whichever one left them."""

from operator import add

from touban.d2.character import Character, Role
from touban.d2.conditions import is_timed
from touban.d2.fight.events import Event, Tone
from touban.d2.fight.scene import Scene
from touban.d2.fight.space.board import box_of, distance, ruler_of
from touban.d2.fight.space.openings import settle_openings
from touban.d2.fight.state import Combatant, Encounter, Timer
from touban.d2.states import Condition
from touban.d2.stats import SPENDABLE
from touban.dice.rolls import Outcome
from touban.grid.tiles import MAX_BOARD_SIDE
from touban.text import msg


def settle(scene: Scene, before: Encounter) -> Outcome[Encounter, Event]:
    """End what a command has left without ground, and return its outcome."""
    _settle_links(scene, before)
    _settle_timers(scene)
    _settle_players(scene, before)
    _settle_board(scene, before)
    settle_openings(scene, before)
    return scene.outcome()


def _settle_links(scene: Scene, before: Encounter) -> None:
    """A hold, an aim or a fear lasts only as long as its condition does."""
    for each in scene.encounter.combatants:
        layers = each.character.layers
        if each.holding and not _keeps_hold(scene.encounter, before, each, scene[each.holding]):
            names = each.label, scene[each.holding].label
            scene.release(each.id)
            ended = msg("{name} no longer holds {target}.", name=names[0], target=names[1])
            scene.say(ended, Tone.WARNING)
        if each.aiming_at and not layers(Condition.AIMED):
            scene.edit(each.id, aiming_at=None)
        if each.fears and not layers(Condition.FEAR):
            scene.edit(each.id, fears=None)


def _keeps_hold(now: Encounter, before: Encounter, holder: Combatant, victim: Combatant) -> bool:
    held = holder.character.layers(Condition.HOLDING) and victim.character.layers(Condition.HELD)
    if not held or victim.character.gone:
        return False
    if not now.grid or ruler_of(now).reaches(box_of(holder), box_of(victim), 1):
        return True
    # The GM may set a hold at any distance. It lasts until the two are parted further.
    return distance(now, holder, victim) <= distance(
        now, before.get(holder.id), before.get(victim.id)
    )


def _settle_timers(scene: Scene) -> None:
    encounter, active = scene.encounter, scene.encounter.active
    if active is None:
        scene.set(timers=())
        return
    slots = {(timer.bearer, str(timer.condition)): timer.slot for timer in encounter.timers}
    scene.set(
        timers=tuple(
            Timer(each.id, status.condition, slots.get((each.id, str(status.condition)), active))
            for each in encounter.combatants
            for status in each.character.statuses
            if is_timed(status)
        )
    )


def _settle_players(scene: Scene, before: Encounter) -> None:
    """Keep count of the points that players regain, and note any change of grip."""
    earlier = {each.id: each.character for each in before.combatants}
    for each in scene.encounter.combatants:
        now = each.character
        was = earlier.get(each.id, now)
        if was is now or now.role is not Role.PLAYER:
            continue
        if was.spent != now.spent:
            gains = (max(0, was.spent[stat] - now.spent[stat]) for stat in SPENDABLE)
            scene.edit(each.id, regained=tuple(map(add, each.regained, gains)))
        if (was.weapons, was.shield) != (now.weapons, now.shield) and _grip(was) != _grip(now):
            scene.edit(each.id, regripped=True)


def _grip(character: Character) -> object:
    return [each.name for each in character.held_weapons], character.holds_shield


def _settle_board(scene: Scene, before: Encounter) -> None:
    """The board grows around a token that has outgrown it, and the GM hears of any in the way."""
    earlier = {each.id: each for each in before.combatants}
    for each in scene.encounter.combatants:
        was = earlier.get(each.id)
        if was is each:
            continue
        box = box_of(each)
        scene.set(
            columns=min(max(scene.encounter.columns, box.x + box.width), MAX_BOARD_SIDE),
            rows=min(max(scene.encounter.rows, box.y + box.height), MAX_BOARD_SIDE),
        )
        if was and each.standing and not (was.standing and box_of(was).at(each.tile).contains(box)):
            _warn_of_overlap(scene, each)


def _warn_of_overlap(scene: Scene, grown: Combatant) -> None:
    box = box_of(grown)
    under = tuple(
        each.label
        for each in scene.encounter.combatants
        if each is not grown and each.standing and box.overlaps(box_of(each))
    )
    if under and scene.encounter.grid:
        line = msg("{name} now overlaps {others}. Move one aside.", name=grown.label, others=under)
        scene.say(line, Tone.WARNING)
