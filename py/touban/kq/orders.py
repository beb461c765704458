"""A day's orders: the words to post."""

from collections.abc import Iterator

from touban.kq.character import Character
from touban.kq.mechanics.abilities import abilities
from touban.kq.mechanics.costs import PRICES, Action
from touban.kq.sheet import Orders, Sheet
from touban.kq.steps import OrderStep, Verb
from touban.kq.upkeep import shown
from touban.kq.verbs import CHOICES, PROVISOS, VERBS, way_text
from touban.text import Text, msg, verbatim

RESPONSES = (Action.DODGE, Action.DEFEND)
# Whoever shares the area sees these, so they cannot be kept for the GM alone.
ALWAYS_SEEN = (Verb.MOVE, Verb.CARRY, Verb.SEARCH, Verb.FOLLOW)


def public_text(sheet: Sheet) -> list[Text]:
    """Write orders for teammates to read, with no number from the sheet and no gap."""
    steps = [step for step in sheet.orders.steps if not step.secret]
    lines = [msg("Round {round}: {name}", round=sheet.round, name=sheet.character.name)]
    lines += [_step_line(sheet.character, at, step) for at, step in enumerate(steps, 1)]
    return lines + ([verbatim(sheet.orders.public)] if sheet.orders.public else [])


def private_text(sheet: Sheet) -> list[Text]:
    """Write orders for the GM alone: every step in order, then the standing orders."""
    character, orders = sheet.character, sheet.orders
    lines = [msg("Round {round}: {name} (GM only)", round=sheet.round, name=character.name)]
    for at, step in enumerate(orders.steps, 1):
        line = _step_line(character, at, step)
        lines.append(msg("{step} (secret)", step=line) if step.secret else line)
    lines += standing_text(character, orders)
    return lines + ([verbatim(orders.private)] if orders.private else [])


def standing_text(character: Character, orders: Orders) -> list[Text]:
    """Write the standing orders, one a line."""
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


def step_name(character: Character, step: OrderStep) -> Text:
    """Name a step by its action, or by the skill that it uses."""
    if step.action:
        return VERBS[step.action].name
    ability = abilities(character).get(step.ability)
    return msg("Use {skill}", skill=ability.name if ability else "?")


def step_text(character: Character, step: OrderStep) -> Text:
    """Write a whole step: its condition, its name and all that it has been told."""
    if step.action is Verb.OTHER and step.detail:
        text = verbatim(step.detail)
    else:
        told, phrase = tuple(_particulars(step)), _phrase(character, step)
        text = phrase or step_name(character, step)
        if rest := told[bool(phrase) :]:
            text = msg("{name}: {text}", name=text, text=rest)
    if step.only_if:
        return msg("{condition}: {step}", condition=PROVISOS[step.only_if], step=text)
    return text


def _phrase(character: Character, step: OrderStep) -> Text | None:
    """Join a step's name to the first of its particulars, where they make a phrase."""
    match step.action:
        case None if step.target and (ability := abilities(character).get(step.ability)):
            return msg("Use {skill} on {name}", skill=ability.name, name=step.target)
        case Verb.ATTACK if step.target:
            return msg("Attack {name}", name=step.target)
        case Verb.AMBUSH if step.target:
            return msg("Ambush {name}", name=step.target)
        case Verb.TEAM_UP if step.target:
            return msg("Team up with {name}", name=step.target)
        case Verb.MOVE if step.to:
            return msg("Move to {area}", area=step.to)
        case Verb.MOVE if step.way:
            return msg("Move {direction}", direction=way_text(step.way, step.nth))
        case Verb.FLEE if step.to:
            return msg("Flee to {area}", area=step.to)
    return None


def _particulars(step: OrderStep) -> Iterator[Text]:
    yield from map(verbatim, filter(None, (step.target, step.item, step.spot, step.to)))
    if step.way:
        yield way_text(step.way, step.nth)
    for field, value in step.choices:
        if choice := CHOICES.get(field):
            named = choice.options.get(value, value)
            yield msg("{effect} ({details})", effect=choice.label, details=named)
    if step.detail:
        yield verbatim(step.detail)


def _step_line(character: Character, number: int, step: OrderStep) -> Text:
    return msg("{n}. {step}", n=number, step=step_text(character, step))
