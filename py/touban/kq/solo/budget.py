"""What a day's orders would leave of a character."""

from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from touban.dice.rolls import run
from touban.errors import RuleError
from touban.kq.character import Character
from touban.kq.mechanics.costs import Action, pay_for
from touban.kq.orders import step_name
from touban.kq.sheet import Sheet
from touban.kq.solo.choices import ACTIONS, ways_to_use
from touban.kq.solo.perform import perform
from touban.kq.steps import MAX_STEPS, OrderStep, numbered
from touban.kq.verbs import price_of
from touban.text import Text


class Budgeted(Struct, frozen=True):
    """One step, the character after it, and why it could not be taken, if so."""

    step: OrderStep
    name: Text
    after: Character
    fault: Text | None = None


def budget(sheet: Sheet) -> list[Budgeted]:
    """Play the steps through on a copy, so that each price reflects the steps before it."""
    planned = []
    played = Sheet(sheet.character, settings=sheet.settings, fighting=sheet.fighting)
    for step in numbered(sheet.orders.steps):
        fault = None
        try:
            played = after_step(played, OrderStep(step.action, step.ability))
        except RuleError as error:
            fault = error.reason
        planned.append(Budgeted(step, step_name(sheet.character, step), played.character, fault))
    return planned


@lru_cache(maxsize=2 * MAX_STEPS)
def after_step(sheet: Sheet, step: OrderStep) -> Sheet:
    """Take one step on the highest dice. One that names no item of its own is only paid for."""
    if step.action is None:
        _, command = ways_to_use(sheet.character, step.ability)[""]
    elif not price_of(step.action):
        return sheet
    elif (action := Action(step.action)) in ACTIONS:
        command = ACTIONS[action]
    else:
        return replace(sheet, character=pay_for(sheet.character, sheet.settings, action))
    return run(perform(sheet, command), lambda roll: roll.dice.highest).state
