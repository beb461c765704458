"""Who is in a fight: adding, cloning, removing, and taking the party on to the next one."""

from collections.abc import Iterator
from itertools import count, islice

from msgspec.structs import replace

from touban.d2.fight.commands import Add, Clone, NextTurn
from touban.d2.fight.gm.names import copy_names, stem_of
from touban.d2.fight.knowledge.aliases import keep_aliases
from touban.d2.fight.scene import Scene
from touban.d2.fight.settle import settle
from touban.d2.fight.space.board import box_of, field_of
from touban.d2.fight.state import MAX_COMBATANTS, Combatant, Encounter, Side
from touban.d2.fight.turns.order import end_fight, has_fighters, next_turn, out_of_turn_order
from touban.d2.mechanics.upkeep import restored
from touban.d2.party import Party, carried
from touban.d2.stats import MAX_COUNT
from touban.d2.statuses.states import Condition, Life
from touban.d2.turn import OwnTurn
from touban.dice.rolls import Procedure
from touban.errors import RuleError
from touban.grid.tiles import MAX_BOARD_SIDE, Tile
from touban.text import msg

_HALF_GAP = 2  # The sides start inside the combat zone, so that no first step is cut short.
_GROWTH = 4  # Tiles that a full board gains each way


def add(scene: Scene, command: Add) -> None:
    """Bring copies of a character into the fight, near its side's end of the board."""
    freed = command.character.without(Condition.HELD, Condition.HOLDING)
    character = replace(freed, move_roll=0, own_turn=OwnTurn())
    model = Combatant(1, character, command.side, source=command.source)
    _join(scene, replace(model, tile=_home(scene.encounter, model)), command.count)


def clone(scene: Scene, command: Clone) -> None:
    """Bring in unhurt copies of a combatant, next to it."""
    original = scene[command.who]
    _join(
        scene,
        Combatant(
            1, restored(original.character), original.side, original.tile, hidden=original.hidden
        ),
        command.count,
        cloned=True,
    )


def _home(encounter: Encounter, combatant: Combatant) -> Tile:
    """The party gathers on the left, its enemies on the right and anyone else at the top.

    Among walls, newcomers join their side wherever it stands.
    """
    allies = (each for each in encounter.combatants if each.side is combatant.side)
    if encounter.terrain and (ally := next(allies, None)):
        return ally.tile
    box = box_of(combatant)
    right, bottom = max(0, encounter.columns - box.width), max(0, encounter.rows - box.height)
    if combatant.side is Side.OTHERS:
        return right // 2, 0
    aside = -_HALF_GAP if combatant.side is Side.PARTY else _HALF_GAP
    return max(0, min(right // 2 + aside, right)), bottom // 2


def _join(scene: Scene, model: Combatant, copies: int, *, cloned: bool = False) -> None:
    encounter = scene.encounter
    if copies < 1:
        raise RuleError(msg("Add at least one."))
    total, next_id = len(encounter.combatants) + copies, encounter.next_id + copies
    if total > MAX_COMBATANTS or next_id > MAX_COUNT:
        raise RuleError(msg("A fight holds at most {most} combatants.", most=MAX_COMBATANTS))
    name, taken = model.character.name, {each.character.name for each in encounter.combatants}
    stem = stem_of(name, taken) if cloned else name
    names = [name] if copies == 1 and name not in taken else islice(copy_names(stem, taken), copies)
    # A lasting id names one character, so no copy has it.
    copied = copies > 1 or any(e.character.id == model.character.id for e in encounter.combatants)
    character = replace(model.character, id="") if copied else model.character
    joined = tuple(
        replace(model, id=who, character=replace(character, name=name), tile=tile)
        for who, name, tile in zip(count(encounter.next_id), names, _places(scene, model))
    )
    scene.set(combatants=encounter.combatants + joined, next_id=next_id)
    scene.say(msg("Joining the fight: {names}.", names=tuple(each.label for each in joined)))


def _places(scene: Scene, model: Combatant) -> Iterator[Tile]:
    """Free places near one spot. A full board grows; on the largest, tokens share the spot."""
    wanted, taken = box_of(model), list(map(box_of, scene.encounter.combatants))
    while True:
        for place in field_of(scene.encounter).vacancies(
            wanted, taken, flies=model.character.flies
        ):
            taken.append(place)
            yield place.corner
        columns, rows = scene.encounter.columns, scene.encounter.rows
        if columns == rows == MAX_BOARD_SIDE:
            break
        scene.set(
            columns=min(columns + max(_GROWTH, wanted.width), MAX_BOARD_SIDE),
            rows=min(rows + max(_GROWTH, wanted.height), MAX_BOARD_SIDE),
        )
    while True:
        yield wanted.corner


def remove(scene: Scene, who: int) -> Procedure[None]:
    """Take a combatant out, ending its holds and passing on its turn."""
    keep_aliases(scene)
    scene.say(msg("{name} leaves the fight.", name=scene[who].label), who=(who,))
    for each in scene.encounter.combatants:
        if each.holding and who in (each.id, each.holding):
            scene.release(each.id)
        if each.aiming_at == who:
            scene.relieve(each.id, Condition.AIMED)
        if each.fears == who:
            scene.relieve(each.id, Condition.FEAR)
    if scene.encounter.active == who:
        yield from _give_up_turn(scene, who)
    encounter = scene.encounter
    order = encounter.combatants
    heir = order[(encounter.place_of(who) + 1) % len(order)].id
    scene.set(
        combatants=tuple(each for each in order if each.id != who),
        timers=tuple(replace(t, slot=heir) if t.slot == who else t for t in encounter.timers),
        openings=tuple(o for o in encounter.openings if who not in (o.attacker, o.target)),
    )


def _give_up_turn(scene: Scene, who: int) -> Procedure[None]:
    leaver = scene[who].character
    scene.edit(
        who, character=replace(leaver, statuses=(), fate=replace(leaver.fate, life=Life.OUT))
    )
    if has_fighters(scene):
        yield from next_turn(scene, NextTurn())
    if scene.encounter.active == who:
        end_fight(scene)


def with_party(encounter: Encounter, party: Party) -> Encounter:
    """Seat a party's living members in a fight."""
    scene = Scene(encounter)
    for each in party.members:
        if each.character.fate.life is not Life.DEAD:
            add(scene, Add(each.character, Side.PARTY, source=each.source))
    return settle(scene, encounter).state


def next_fight(encounter: Encounter, name: str = "") -> Encounter:
    """Make a new fight of the party's living members, as hurt and tired as they are now."""
    scene = Scene(
        replace(encounter, name=name, notes="", combatants=(), round=0, active=None, openings=())
    )
    for each in encounter.combatants:
        if each.side is Side.PARTY and each.character.fate.life is not Life.DEAD:
            goer = replace(out_of_turn_order(each), character=carried(each), fears=None)
            _join(scene, replace(goer, tile=_home(scene.encounter, goer)), 1)
    return settle(scene, Encounter()).state
