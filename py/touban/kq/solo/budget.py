"""What a day's orders would leave of a character."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.rolls import run
from touban.errors import RuleError
from touban.kq.character import Character
from touban.kq.game.commands.players import Carry, Move
from touban.kq.game.knowledge.chart import routes
from touban.kq.game.knowledge.names import way_to
from touban.kq.game.perform import perform as perform_in_game
from touban.kq.game.state import Area
from touban.kq.mechanics.costs import PRICES, pay_for
from touban.kq.orders import called, step_name, way_text
from touban.kq.sheet import KnownArea, Sheet
from touban.kq.skills.skill import ME
from touban.kq.solo.commands import ACTIONS, ways_to_use
from touban.kq.solo.perform import perform
from touban.kq.solo.table import highest, seated, unseated, with_corridor
from touban.kq.steps import MAX_STEPS, OrderStep, Verb, numbered
from touban.text import Text, msg

# After these, and after any other step that names a place, the character may be anywhere.
_STRAYING = (Verb.FLEE, Verb.PURSUE, Verb.FOLLOW)


class Budgeted(Struct, frozen=True):
    """One step, the character after it, and why it could not be taken, if so."""

    step: OrderStep
    name: Text
    after: Character
    fault: Text | None = None


def budget(sheet: Sheet) -> list[Budgeted]:
    """Play the steps through on a copy, so that each price reflects the steps before it."""
    planned = []
    played = Sheet(
        sheet.character, settings=sheet.settings, fighting=sheet.fighting, memos=sheet.memos
    )
    place = sheet.place
    for step in numbered(sheet.orders.steps):
        fault = None
        try:
            if step.action in (Verb.MOVE, Verb.CARRY):
                played, place, fault = _after_move(sheet.areas, played, place, step)
            else:
                played = after_step(played, OrderStep(step.action, step.ability))
                place = None if step.action in _STRAYING or step.to or step.way else place
        except RuleError as error:
            fault = error.reason
        planned.append(Budgeted(step, step_name(sheet.character, step), played.character, fault))
    return planned


@lru_cache(maxsize=2 * MAX_STEPS)
def after_step(sheet: Sheet, step: OrderStep) -> Sheet:
    """Take one step on the highest dice. One that names no item of its own is only paid for."""
    if step.action is None:
        _, command = ways_to_use(sheet.character, step.ability)[""]
    elif step.action in ACTIONS:
        command = ACTIONS[step.action]
    elif step.action in PRICES:
        return replace(sheet, character=pay_for(sheet.character, sheet.settings, step.action))
    else:
        return sheet
    return run(perform(sheet, command), highest).state


@lru_cache(maxsize=2 * MAX_STEPS)
def _after_move(
    known: tuple[KnownArea, ...], played: Sheet, place: int | None, step: OrderStep
) -> tuple[Sheet, int | None, Text | None]:
    """Walk a step on the sheet's own map. Give what it leaves, where it ends, and any warning.

    A way that the map does not show counts as one move, to a place that is then unknown.
    """
    areas = {at: Area(at, e.name, e.x, e.y, e.exits) for at, e in enumerate(known)}
    ends = [each.id for each in called(step.to, areas.values())]
    if place is not None and step.way:
        wanted = way_text(step.way, step.nth)
        ends = [each for each in areas[place].exits if way_to(areas, place, each) == wanted]
    ways = {} if place is None else routes(areas, place, areas) | {place: ()}
    route = ways.get(ends[0]) if ends else None
    if route == ():
        return played, place, None
    command = ACTIONS[step.action or Verb.MOVE]
    assert isinstance(command, Move | Carry)
    played, walked = _walk(played, command, len(route) if route else 1)
    if route is None:
        unknown = step.to and areas and not ends
        fault = msg("Your map has no area called {area}.", area=step.to) if unknown else None
        return played, ends[0] if ends else None, fault
    if walked < len(route):
        stop = areas[route[walked - 1]].name
        return played, route[walked - 1], msg("You would get no further than {area}.", area=stop)
    return played, route[-1], None


def _walk(sheet: Sheet, command: Move | Carry, length: int) -> tuple[Sheet, int]:
    """Walk some areas by the game's own rule, and count those that the points reach."""
    game, way = with_corridor(seated(sheet), length)
    game = run(perform_in_game(game, replace(command, to=way[-1])), highest).state
    return unseated(sheet, game), way.index(game.player(ME).area)
