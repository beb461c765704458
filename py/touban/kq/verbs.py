"""The command that each step of an order stands for, and what a player may say about it."""

from msgspec import Struct

from touban.kq.game.commands import players as c
from touban.kq.mechanics.costs import PRICES, Action, Price
from touban.kq.skills import SKILLS
from touban.kq.steps import Compass, OrderStep, Proviso, Verb
from touban.kq.words import FAVOURS, FIGHT_ROWS, GIFTS, PARTS, STUDIES
from touban.text import Text, msg, msg_in


class VerbRow(Struct, frozen=True):
    """A verb with no `command` is never played by itself."""

    name: Text
    command: type[c.Act] | None = None


class StepField(Struct, frozen=True):
    """A field that a player may set: to one or `many` of `options`, or else to a number."""

    label: Text
    options: dict[str, Text] = {}
    many: bool = False


def _priced(action: Action, command: type[c.Act] | None = None) -> tuple[Verb, VerbRow]:
    return Verb(action), VerbRow(PRICES[action].name, command)


VERBS = dict(
    [
        _priced(Action.MOVE, c.Move),
        _priced(Action.SEARCH, c.Search),
        _priced(Action.HIDE, c.Hide),
        (Verb.FOLLOW, VerbRow(msg_in("kq", "Follow a teammate"))),
        _priced(Action.CARRY, c.Carry),
        _priced(Action.BLOCKADE, c.Blockade),
        (Verb.LIFT_BLOCKADE, VerbRow(msg_in("kq", "Lift the blockade"), c.LiftBlockade)),
        _priced(Action.SET_TRAP, c.SetTrap),
        (Verb.OTHER, VerbRow(msg_in("kq", "Something else"))),
        (Verb.TALK, VerbRow(msg_in("kq", "Talk"), c.Talk)),
        (Verb.WAIT, VerbRow(msg_in("kq", "Wait"), c.Wait)),
        _priced(Action.ATTACK, c.Attack),
        _priced(Action.AMBUSH, c.Ambush),
        _priced(Action.ASSIST, c.Assist),
        _priced(Action.BETRAY, c.Betray),
        _priced(Action.ROB, c.Rob),
        _priced(Action.CHANGE_ROW, c.ChangeRow),
        _priced(Action.FLEE, c.Flee),
        _priced(Action.PURSUE, c.Pursue),
        _priced(Action.DODGE),
        _priced(Action.DEFEND),
        _priced(Action.COVER_DODGE),
        _priced(Action.COVER_DEFEND),
        _priced(Action.USE_ITEM, c.Use),
        (Verb.EQUIP, VerbRow(msg_in("kq", "Equip"), c.Equip)),
        (Verb.UNEQUIP, VerbRow(msg_in("kq", "Put away"), c.Unequip)),
        _priced(Action.RELOAD, c.Reload),
        (Verb.PICK_UP, VerbRow(msg_in("kq", "Pick up"), c.PickUp)),
        (Verb.RECOVER, VerbRow(msg_in("kq", "Recover a thrown weapon"), c.Recover)),
        (Verb.LOOT_BODY, VerbRow(msg_in("kq", "Take from a body"), c.LootBody)),
        (Verb.GIVE, VerbRow(msg_in("kq", "Give"), c.Give)),
        _priced(Action.DROP, c.Drop),
        _priced(Action.STASH, c.Stash),
        _priced(Action.POISON, c.Poison),
        (Verb.TEAM_UP, VerbRow(msg_in("kq", "Team up"), c.TeamUp)),
        (Verb.LEAVE_TEAM, VerbRow(msg_in("kq", "Leave the team"), c.LeaveTeam)),
        (Verb.SHARE_MAP, VerbRow(msg_in("kq", "Share maps"), c.ShareMap)),
        (Verb.DISARM, VerbRow(msg_in("kq", "Disarm a trap"), c.Disarm)),
    ]
)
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
_PARTS = {part.value: name for part, name in PARTS.items()}
_YES = {"true": msg_in("kq order", "Yes")}
# No other field of a command can be set by an order.
CHOICES = {
    "parts": StepField(msg("Aimed at"), _PARTS, many=True),
    "part": StepField(msg("What to heal"), _PARTS),
    "row": StepField(msg_in("kq", "Row"), {str(at): name for at, name in enumerate(FIGHT_ROWS)}),
    "learn": StepField(msg("What to learn"), STUDIES),
    "gifts": StepField(msg("Gifts (one or two)"), GIFTS, many=True),
    "use": StepField(msg_in("kq", "Effect"), FAVOURS),
    "count": StepField(msg("How many (blank for the whole stack)")),
    "percent": StepField(msg("Share, in per cent")),
    "sp": StepField(msg("SP")),
    "ap": StepField(msg_in("kq", "Action points")),
    "force": StepField(msg("Fight through a blockade"), _YES),
    "run_past": StepField(msg("Run past anyone on the way"), _YES),
    "off_hand": StepField(msg("As a second weapon"), _YES),
    "with_traps": StepField(msg("With the traps that they know"), _YES),
}
# The fields of a command that each name in a step can fill.
_NAMED = {
    "to": {"to"},
    "target": {"target"},
    "item": {"item", "items", "thing", "weapon"},
    "spot": {"spot"},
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


def way_text(way: Compass, nth: int = 0) -> Text:
    """Name an exit by its direction."""
    return msg("{direction} {n}", direction=COMPASS[way], n=nth) if nth else COMPASS[way]


def price_of(verb: Verb | None) -> Price | None:
    """Give a verb's listed price, if it has one."""
    return next((price for action, price in PRICES.items() if action.value == verb), None)
