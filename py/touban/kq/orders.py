"""A day's orders: what they would cost, and the words to post."""

from msgspec import Struct

from touban.errors import RuleError
from touban.kq.abilities import abilities, activate
from touban.kq.buffs import leave_area, spend
from touban.kq.character import Character
from touban.kq.costs import PRICES, Action, pay_for
from touban.kq.effects import Trigger
from touban.kq.modifiers import weapon_situation
from touban.kq.settings import Settings
from touban.kq.sheet import Orders, Sheet, Step
from touban.kq.upkeep import shown
from touban.text import Text, msg, verbatim

RESPONSES = (Action.DODGE, Action.DEFEND)
# Whoever shares the area sees these, so they cannot be kept for the GM alone.
ALWAYS_SEEN = (Action.MOVE, Action.CARRY, Action.SEARCH)
_TRIGGERS = {
    Action.MOVE: Trigger.MOVE,
    Action.SEARCH: Trigger.SEARCH,
    Action.FLEE: Trigger.FLEE,
    **dict.fromkeys((Action.ATTACK, Action.AMBUSH, Action.BETRAY, Action.ASSIST), Trigger.ATTACK),
    **dict.fromkeys((*RESPONSES, Action.COVER_DODGE, Action.COVER_DEFEND), Trigger.DEFENCE),
}


class Budgeted(Struct, frozen=True):
    """One step, the character after it, and why it could not be paid for, if so."""

    step: Step
    name: Text
    after: Character
    fault: Text | None = None


def take_action(character: Character, settings: Settings, action: Action) -> Character:
    """Pay for an action, and spend the buffs that waited for it."""
    character = pay_for(character, settings, action)
    if action in (Action.MOVE, Action.CARRY, Action.FLEE):
        character = leave_area(character)
    trigger = _TRIGGERS.get(action)
    if trigger is None:
        return character
    if trigger is Trigger.ATTACK:
        return spend(character, trigger, weapon_situation(character))
    return spend(character, trigger)


def budget(sheet: Sheet) -> list[Budgeted]:
    """Play the steps through on a copy, so that each price reflects the steps before it."""
    character, planned = sheet.character, []
    for step in sheet.orders.steps:
        fault = None
        try:
            if step.action:
                character = take_action(character, sheet.settings, step.action)
            else:
                character = activate(character, sheet.settings, step.ability)
        except RuleError as error:
            fault = error.reason
        planned.append(Budgeted(step, _step_name(sheet.character, step), character, fault))
    return planned


def public_text(sheet: Sheet) -> list[Text]:
    """For a chat that teammates read. It has no number from the sheet, and no gap in its count."""
    steps = [step for step in sheet.orders.steps if not step.secret]
    lines = [msg("Round {round}: {name}", round=sheet.round, name=sheet.character.name)]
    lines += [_step_line(sheet.character, at, step) for at, step in enumerate(steps, 1)]
    return lines + ([verbatim(sheet.orders.public)] if sheet.orders.public else [])


def private_text(sheet: Sheet) -> list[Text]:
    """For the GM alone: every step in order, then the standing orders."""
    character, orders = sheet.character, sheet.orders
    lines = [msg("Round {round}: {name} (GM only)", round=sheet.round, name=character.name)]
    for at, step in enumerate(orders.steps, 1):
        line = _step_line(character, at, step)
        lines.append(msg("{step} (secret)", step=line) if step.secret else line)
    lines += standing_text(character, orders)
    return lines + ([verbatim(orders.private)] if orders.private else [])


def standing_text(character: Character, orders: Orders) -> list[Text]:
    lines = []
    if orders.response:
        lines.append(msg("If attacked: {response}.", response=PRICES[orders.response].name))
    if guard := abilities(character).get(orders.guard_with):
        lines.append(msg("If attacked, first use {skill}.", skill=guard.name))
    if orders.strike_back:
        lines.append(msg("Strike back when it is my turn."))
    if orders.pursue:
        lines.append(msg("Pursue an enemy who flees."))
    if orders.flee_at > 0:
        lines.append(msg("Flee at {hp} HP or less.", hp=shown(orders.flee_at)))
    if orders.second_die_below is not None:
        lines.append(msg("Add a second die when mine is under {n}.", n=orders.second_die_below))
    return lines


def _step_name(character: Character, step: Step) -> Text:
    if step.action:
        return PRICES[step.action].name
    ability = abilities(character).get(step.ability)
    return msg("Use {skill}", skill=ability.name if ability else "?")


def _step_line(character: Character, number: int, step: Step) -> Text:
    name = _step_name(character, step)
    if step.detail:
        return msg("{n}. {step}: {detail}", n=number, step=name, detail=step.detail)
    return msg("{n}. {step}", n=number, step=name)
