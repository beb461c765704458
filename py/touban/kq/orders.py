"""A day's orders: the command that each step stands for, and the words to post."""

from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter
from typing import TypeVar

from msgspec import Struct

from touban.kq.character import Character
from touban.kq.game.commands import players as c
from touban.kq.mechanics.abilities import abilities
from touban.kq.mechanics.costs import PRICES
from touban.kq.sheet import Orders, Sheet
from touban.kq.skills import SKILL_COMMANDS, SKILLS
from touban.kq.skills.skill import Blank, SkillId
from touban.kq.steps import Compass, OrderStep, Proviso, Verb
from touban.kq.upkeep import shown
from touban.kq.words import FIGHT_ROWS, PART_OPTIONS, YES
from touban.text import Text, msg, msg_in, verbatim
from touban.typed import bare, fold, simplify

_Named = TypeVar("_Named")


class VerbRow(Struct, frozen=True):
    """A verb with no `command` is never played by itself. One with a `skill` is for its holders."""

    name: Text
    command: type[c.Act] | None = None
    skill: SkillId | None = None


def _priced(action: Verb, command: type[c.Act] | None = None) -> tuple[Verb, VerbRow]:
    return action, VerbRow(PRICES[action].name, command)


VERBS = dict(
    [
        _priced(Verb.MOVE, c.Move),
        _priced(Verb.SEARCH, c.Search),
        _priced(Verb.HIDE, c.Hide),
        (Verb.FOLLOW, VerbRow(msg_in("kq", "Follow a teammate"))),
        _priced(Verb.CARRY, c.Carry),
        _priced(Verb.BLOCKADE, c.Blockade),
        (Verb.LIFT_BLOCKADE, VerbRow(msg_in("kq", "Lift the blockade"), c.LiftBlockade)),
        _priced(Verb.SET_TRAP, c.SetTrap),
        (Verb.OTHER, VerbRow(msg_in("kq", "Something else"))),
        (Verb.TALK, VerbRow(msg_in("kq", "Talk"), c.Talk)),
        (Verb.WAIT, VerbRow(msg_in("kq", "Wait"), c.Wait)),
        _priced(Verb.ATTACK, c.Attack),
        _priced(Verb.AMBUSH, c.Ambush),
        _priced(Verb.ASSIST, c.Assist),
        _priced(Verb.BETRAY, c.Betray),
        _priced(Verb.ROB, c.Rob),
        _priced(Verb.CHANGE_ROW, c.ChangeRow),
        _priced(Verb.FLEE, c.Flee),
        _priced(Verb.PURSUE, c.Pursue),
        _priced(Verb.DODGE),
        _priced(Verb.DEFEND),
        _priced(Verb.COVER_DODGE),
        _priced(Verb.COVER_DEFEND),
        _priced(Verb.USE_ITEM, c.Use),
        (Verb.EQUIP, VerbRow(msg_in("kq", "Equip"), c.Equip)),
        (Verb.UNEQUIP, VerbRow(msg_in("kq", "Put away"), c.Unequip)),
        _priced(Verb.RELOAD, c.Reload),
        (Verb.PICK_UP, VerbRow(msg_in("kq", "Pick up"), c.PickUp)),
        (Verb.RECOVER, VerbRow(msg_in("kq", "Recover a thrown weapon"), c.Recover)),
        (Verb.LOOT_BODY, VerbRow(msg_in("kq", "Take from a body"), c.LootBody)),
        (Verb.GIVE, VerbRow(msg_in("kq", "Give"), c.Give)),
        _priced(Verb.DROP, c.Drop),
        _priced(Verb.STASH, c.Stash),
        _priced(Verb.POISON, c.Poison),
        (Verb.TEAM_UP, VerbRow(msg_in("kq", "Team up"), c.TeamUp)),
        (Verb.LEAVE_TEAM, VerbRow(msg_in("kq", "Leave the team"), c.LeaveTeam)),
        (Verb.SHARE_MAP, VerbRow(msg_in("kq", "Share maps"), c.ShareMap)),
        *(
            (each.verb, VerbRow(each.label or skill.name, each.command, skill.id))
            for skill, each in SKILL_COMMANDS.values()
            if each.verb
        ),
    ]
)
RESPONSES = (Verb.DODGE, Verb.DEFEND)
# Whoever shares the area sees these, so they cannot be kept for the GM alone.
ALWAYS_SEEN = (Verb.MOVE, Verb.CARRY, Verb.SEARCH, Verb.FOLLOW)
# Answers to an attack. A step of one of these holds its points back, and plays nothing.
ANSWERS = (Verb.DODGE, Verb.DEFEND, Verb.COVER_DODGE, Verb.COVER_DEFEND)
COMPASS = {
    Compass.NORTH: msg("north"),
    Compass.NORTH_EAST: msg("north-east"),
    Compass.EAST: msg("east"),
    Compass.SOUTH_EAST: msg("south-east"),
    Compass.SOUTH: msg("south"),
    Compass.SOUTH_WEST: msg("south-west"),
    Compass.WEST: msg("west"),
    Compass.NORTH_WEST: msg("north-west"),
}
# Each direction alone, then numbered as a report does where several exits lead that way.
WAYS = [(way, nth) for nth in range(10) for way in Compass]
PROVISOS = {
    Proviso.MET: msg("If I meet anyone"),
    Proviso.ALONE: msg("If I am alone"),
    Proviso.HURT: msg("If I am badly hurt"),
}
# No other field of a command can be set by an order.
CHOICES = {
    "parts": Blank(msg("Aimed at"), PART_OPTIONS, many=True),
    "row": Blank(msg_in("kq", "Row"), {str(at): name for at, name in enumerate(FIGHT_ROWS)}),
    "count": Blank(msg("How many (blank for the whole stack)")),
    **{
        field: blank
        for _, each in SKILL_COMMANDS.values()
        for field, blank in each.asks.items()
        if blank.in_orders
    },
    "force": Blank(msg("Fight through a blockade"), YES),
    "off_hand": Blank(msg("As a second weapon"), YES),
    "with_traps": Blank(msg("With the traps that they know"), YES),
}
# The fields of a command that each name in a step can fill.
_NAMED = {
    "to": {"to"},
    "target": {"target"},
    "item": {"item", "items", "thing", "weapon"},
    "spot": {"spot"},
    "detail": {"text"},
}


def command_of(step: OrderStep) -> type[c.Act] | None:
    """Give the kind of command that a step stands for, if it stands for one."""
    if step.action:
        return VERBS[step.action].command
    skill = SKILLS.get(step.ability)
    return skill.commands[0].command if skill and skill.commands else c.UseSkill


def blanks(step: OrderStep) -> list[str]:
    """List what a step can be told: the names that it takes, then keys of `CHOICES`."""
    command = command_of(step)
    if command is None:
        return ["target"] if step.action is Verb.FOLLOW else []
    fields = command.__struct_fields__
    named = [name for name, fills in _NAMED.items() if not fills.isdisjoint(fields)]
    return named + [each for each in CHOICES if each in fields]


def called(
    name: str, things: Iterable[_Named], name_of: Callable[[_Named], str] = attrgetter("name")
) -> list[_Named]:
    """Find what has a name exactly, or else apart from punctuation, or else in the other script."""
    things = list(things)
    for plain in (fold, bare, lambda word: simplify(bare(word))):
        if (word := plain(name)) and (found := [e for e in things if plain(name_of(e)) == word]):
            return found
    return []


def way_text(way: Compass, nth: int = 0) -> Text:
    """Name an exit by its direction."""
    return msg("{direction} {n}", direction=COMPASS[way], n=nth) if nth else COMPASS[way]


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
        lines.append(msg("If attacked: {response}.", response=VERBS[orders.response].name))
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
