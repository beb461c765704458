"""The order of turns (先攻): by speed roll, then by speed, then by d100 until settled."""

from collections import Counter
from itertools import compress, count, groupby

from msgspec.structs import replace

from touban.d2.fight.events import Tone
from touban.d2.fight.scene import Scene, keyed
from touban.d2.fight.state import Combatant, Encounter, TurnStage
from touban.d2.mechanics.movement import movement, roll_movement
from touban.d2.pools import roll_of
from touban.d2.rulebook.rulings import Ruled
from touban.d2.stats import Check
from touban.dice.pool import Dice
from touban.dice.rolls import Procedure, Roll
from touban.text import msg


def rank(combatant: Combatant) -> tuple[int, int]:
    """Give the key that orders turns, highest first."""
    return combatant.initiative or 0, combatant.character.stats.speed


def roll_everyone(scene: Scene) -> Procedure[None]:
    """Roll initiative and sort the fight by it, keeping totals that the GM has set."""
    rolled = []
    for each in scene.encounter.combatants:
        rolled.append((yield from _rolled(scene, each)))
    order: list[Combatant] = []
    tries: Counter[int] = Counter()
    for _, tied in groupby(sorted(rolled, key=rank, reverse=True), rank):
        order += yield from _untied(scene, list(tied), tries)
    scene.set(combatants=tuple(order))
    scene.say(
        msg("The order is: {names}.", names=tuple(each.label for each in order)),
        who=tuple(each.id for each in order),
    )


def has_rolls_due(encounter: Encounter) -> bool:
    """Say whether anyone may lack an initiative total or a movement die."""
    for each in encounter.combatants:
        if each.initiative is None or not (each.character.move_roll or each.character.gone):
            return True
    return False


def roll_newcomers(scene: Scene) -> Procedure[None]:
    """Fit those who joined late into the order. One whose place has passed waits a round."""
    order = [each for each in scene.encounter.combatants if each.initiative is not None]
    ranks = list(map(rank, order))
    tries: Counter[int] = Counter()
    for each in scene.encounter.combatants:
        if each.initiative is None:
            newcomer = yield from _rolled(scene, each)
            place = yield from _place_among(scene, newcomer, order, ranks, tries)
            if place < len(order) and order[place].stage is TurnStage.OVER:
                newcomer = replace(newcomer, stage=TurnStage.OVER)
            order.insert(place, newcomer)
            ranks.insert(place, rank(newcomer))
    scene.set(combatants=tuple(order))


def _place_among(
    scene: Scene,
    newcomer: Combatant,
    order: list[Combatant],
    ranks: list[tuple[int, int]],
    tries: Counter[int],
) -> Procedure[int]:
    ours = rank(newcomer)
    # The GM may have reordered the fight, so the ranks need not be sorted.
    for place in compress(count(), map(ours.__ge__, ranks)):
        if ours > ranks[place]:
            return place
        first, _ = yield from _untied(scene, [newcomer, order[place]], tries)
        if first is newcomer:
            return place
    return len(order)


def _rolled(scene: Scene, combatant: Combatant) -> Procedure[Combatant]:
    if combatant.initiative is not None:
        return combatant
    roll = roll_of(combatant.character, Check.INITIATIVE, scene.encounter.settings)
    return replace(combatant, initiative=(yield from scene.throw(roll.by(combatant.id))))


def _untied(scene: Scene, tied: list[Combatant], tries: Counter[int]) -> Procedure[list[Combatant]]:
    settled: list[Combatant] = []
    pending = [(tied, 1)]
    while pending:
        group, ties = pending.pop()
        if len(group) == 1:
            settled += group
            continue
        by_total: dict[int, list[Combatant]] = {}
        for each in group:
            tries[each.id] += 1
            key, label = f"tie{tries[each.id]}.c{each.id}", msg("Tie-break")
            roll = Roll(key, label, Dice(1, 100), roller=each.label, who=each.id, tie_break=ties)
            by_total.setdefault((yield from scene.throw(roll)), []).append(each)
        pending += ((by_total[total], ties + 1) for total in sorted(by_total))
    return settled


def roll_movement_dice(scene: Scene, everyone: bool = True) -> Procedure[None]:
    """Roll each 1d(speed) that is missing; in an ambush, only the ambushers'."""
    settings = scene.encounter.settings
    order = []
    for each in scene.encounter.combatants:
        if not (each.character.move_roll or each.character.gone) and (everyone or each.ambusher):
            character = yield from keyed(roll_movement(each.character, settings), each.id)
            each = replace(each, character=character)
            if character.move_roll:
                line = msg(
                    "{name} rolls {total} for movement, and covers {metres} m a turn.",
                    name=each.label,
                    total=character.move_roll,
                    metres=movement(character, settings).metres,
                )
                scene.say(line, Tone.ROLL, Ruled.COMBAT_MOVE)
        order.append(each)
    scene.set(combatants=tuple(order))
