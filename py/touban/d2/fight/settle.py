"""The loose ends that are tied after every command, whichever one left them."""

from itertools import zip_longest
from operator import add

from touban.d2.character import Character, Role
from touban.d2.fight.events import Event, Tone
from touban.d2.fight.gm.map_editing import move_aside
from touban.d2.fight.scene import Scene
from touban.d2.fight.space.board import board_for, board_of, box_of, distance, field_of
from touban.d2.fight.space.openings import settle_openings
from touban.d2.fight.state import Combatant, Encounter, Timer
from touban.d2.gear import ARMS_LENGTH
from touban.d2.stats import SPENDABLE
from touban.d2.statuses.conditions import is_timed
from touban.d2.statuses.states import Condition
from touban.dice.rolls import Outcome
from touban.text import msg


def settle(scene: Scene, before: Encounter) -> Outcome[Encounter, Event]:
    """End what a command has left without ground, and return its outcome."""
    if scene.encounter.terrain.lines and scene.encounter.grid:
        _settle_terrain(scene, before)
    _settle_links(scene, before)
    timed = bool(before.timers) or before.active is None
    for was, now in _changed(before, scene.encounter):
        timed = timed or any(map(is_timed, now.character.statuses))
        _settle_board(scene, was, now)
        if was and now.character.role is Role.PLAYER:
            _settle_player(scene, now, was.character)
    if timed:
        _settle_timers(scene)
    if scene.encounter.openings:
        settle_openings(scene, before)
    return Outcome(scene.encounter, tuple(scene.events))


def _changed(before: Encounter, after: Encounter) -> list[tuple[Combatant | None, Combatant]]:
    """List those who are new, have moved or have another sheet, each as it was and is."""
    changed, earlier = [], None
    for was, now in zip_longest(before.combatants, after.combatants):
        if was is now or now is None:
            continue
        if was is None or was.id != now.id:
            earlier = earlier or {each.id: each for each in before.combatants}
            was = earlier.get(now.id)
        if was is None or was.character is not now.character or was.tile != now.tile:
            changed.append((was, now))
    return changed


def _settle_terrain(scene: Scene, before: Encounter) -> None:
    """A token that a wall now runs through, or that has grown into one, steps aside."""
    now, field = scene.encounter, field_of(scene.encounter)
    same_map = before.grid and now.terrain is before.terrain
    unchanged = set(map(id, before.combatants)) if same_map else ()
    for each in now.combatants:
        if id(each) not in unchanged and not field.fits(box_of(each), flies=each.character.flies):
            move_aside(scene, each)


def _settle_links(scene: Scene, before: Encounter) -> None:
    """A hold, an aim or a fear lasts only as long as its condition does."""
    for each in scene.encounter.combatants:
        if each.holding and not _keeps_hold(scene.encounter, before, each, scene[each.holding]):
            names = each.label, scene[each.holding].label
            scene.release(each.id)
            ended = msg("{name} no longer holds {target}.", name=names[0], target=names[1])
            scene.say(ended, Tone.WARNING, who=(each.id, each.holding))
        if each.aiming_at and not each.character.layers(Condition.AIMED):
            scene.edit(each.id, aiming_at=None)
        if each.fears and not each.character.layers(Condition.FEAR):
            scene.edit(each.id, fears=None)


def _keeps_hold(now: Encounter, before: Encounter, holder: Combatant, victim: Combatant) -> bool:
    held = holder.character.layers(Condition.HOLDING) and victim.character.layers(Condition.HELD)
    if not held or victim.character.gone:
        return False
    field = field_of(now)
    if not now.grid or field.reaches(box_of(holder), box_of(victim), ARMS_LENGTH):
        return True
    if not field.in_line(box_of(holder), box_of(victim)):
        return False
    # The GM may set a hold at any distance. It lasts until the two are parted further.
    return distance(now, holder, victim) <= distance(
        now, before.get(holder.id), before.get(victim.id)
    )


def _settle_timers(scene: Scene) -> None:
    encounter, active = scene.encounter, scene.encounter.active
    if active is None:
        scene.set(timers=())
        return
    timed = [
        (each.id, status.condition)
        for each in encounter.combatants
        for status in each.character.statuses
        if is_timed(status)
    ]
    if timed or encounter.timers:
        slots = {(timer.bearer, str(timer.condition)): timer.slot for timer in encounter.timers}
        timers = (Timer(who, each, slots.get((who, str(each)), active)) for who, each in timed)
        scene.set(timers=tuple(timers))


def _settle_player(scene: Scene, player: Combatant, was: Character) -> None:
    """Keep count of the points that a player regains, and note any change of grip."""
    now = player.character
    if was.spent != now.spent:
        gains = (max(0, was.spent[stat] - now.spent[stat]) for stat in SPENDABLE)
        scene.edit(player.id, regained=tuple(map(add, player.regained, gains)))
    if (was.weapons, was.shield) != (now.weapons, now.shield) and _grip(was) != _grip(now):
        scene.edit(player.id, regripped=True)


def _grip(character: Character) -> object:
    return [each.id for each in character.held_weapons], character.holds_shield


def _settle_board(scene: Scene, was: Combatant | None, now: Combatant) -> None:
    """The board grows around a token that has outgrown it, and the GM hears of any in the way."""
    same_place = was and was.tile == now.tile and was.character.footprint is now.character.footprint
    if was and same_place and (was.standing or not now.standing):
        return
    box = box_of(now)
    if not board_of(scene.encounter).contains(box):
        board = board_for(scene.encounter, [box])
        scene.set(columns=board.width, rows=board.height)
    if was and now.standing and not (was.standing and box_of(was).at(now.tile).contains(box)):
        _warn_of_overlap(scene, now)


def _warn_of_overlap(scene: Scene, grown: Combatant) -> None:
    box = box_of(grown)
    under = tuple(
        each.label
        for each in scene.encounter.combatants
        if each.id != grown.id and each.standing and box.overlaps(box_of(each))
    )
    if under and scene.encounter.grid:
        line = msg("{name} now overlaps {others}. Move one aside.", name=grown.label, others=under)
        scene.say(line, Tone.WARNING)
