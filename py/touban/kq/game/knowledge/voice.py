"""Lines of the log, reworded for their reader: "You hide", where the log has "Mei hides".

A line is known by its stable id, which the English here only looks up. One that is not listed
keeps its wording, with "you" for its reader's name unless its verb agrees with that name.
"""

from typing import TypeVar

from touban.kq.body import BodyPart, Hunger
from touban.kq.game.knowledge.names import MYSTERY, is_reader, unmarked, with_people
from touban.kq.ladder import BANDS, Band
from touban.kq.mechanics.costs import PRICES
from touban.kq.skills import SKILLS
from touban.kq.skills.skill import SAME
from touban.kq.steps import Verb
from touban.kq.words import FIGHT_ROWS, HUNGERS, PARTS
from touban.text import Text, Value, id_of, msg, msg_in

YOU = msg_in("kq", "you")
_YOURSELF = msg_in("kq", "yourself")
_TARGET = msg_in("kq", "your target")
_ATTACKER = msg_in("kq", "your attacker")
_CAPITALS: dict[Value, Text] = {
    YOU: msg_in("kq", "You"),
    MYSTERY: msg_in("kq", "A mystery person"),
    _TARGET: msg_in("kq", "Your target"),
    _ATTACKER: msg_in("kq", "Your attacker"),
}
_OF_SKILLS = [pair for skill in SKILLS.values() for pair in skill.voice.items()]
_Row = TypeVar("_Row")


def by_id(table: dict[str, _Row]) -> dict[str, _Row]:
    """Key a table of messages by their ids."""
    return {id_of(key): row for key, row in table.items()}


def ids(*keys: str) -> tuple[str, ...]:
    """Give the ids of messages."""
    return tuple(map(id_of, keys))


def kind_of(line: Text) -> str:
    """Give the id by which a line is known, even if it was stored before its message had one."""
    return id_of(line.id)


ARRIVAL = id_of("Now in {area}: {names}.")
START = id_of("{name} starts in {area}.")
DEPARTURE = id_of("Gone to {area}: {names}.")
ATTACK = id_of("{name} attacks {target}: {result}.")
THREAT = id_of("{name} is about to attack {target}, aiming at: {parts}. How do you respond?")
VAGUE_THREAT = id_of("{name} is about to attack. How do you respond?")
UNSEEN = id_of("Unseen so far, and able to ambush: {names}.")
TURN = id_of("Next to act: {names}.")
NIGHT = id_of("Round {round} ends.")

# For a line whose `name` is its reader.
OF_THE_READER = by_id(
    {
        START: msg("You start in {area}.", **SAME),
        ATTACK: msg("You attack {target}, and {result}.", **SAME),
        THREAT: msg("You go for {target}, aiming at the {parts}.", **SAME),
        VAGUE_THREAT: msg("You make ready to attack."),
        "{name} attacks.": msg("You attack."),
        "{name} attacks {target}.": msg("You attack {target}.", **SAME),
        "{name} responds: {response}.": msg("You try to {response}.", **SAME),
        "{name} is unharmed.": msg("You come away unharmed."),
        "{name} takes {damage} damage, and is at {hp} HP.": msg(
            "You take {damage} damage, which leaves you {hp} HP.", **SAME
        ),
        "{name} is wounded: {parts}.": msg("You are wounded in the {parts}.", **SAME),
        "{name} is no longer wounded in the {parts}.": msg(
            "You are no longer wounded in the {parts}.", **SAME
        ),
        "{name} is dying and cannot act.": msg("You can do nothing until you are healed."),
        "{name} is too full to act.": msg("You are too full to do anything this round."),
        "{name} carries too much to act.": msg("You can do nothing until you drop something."),
        "{name} loses no HP.": msg("You lose no HP."),
        "{name} may now move or flee for free.": msg("You may now move or flee for free."),
        "{name} is stunned.": msg("You are stunned."),
        "{name} is stunned and loses the turn.": msg("Still stunned, you lose your turn."),
        "{name} is poisoned.": msg("You have been poisoned."),
        "{name} dies.": msg("You die."),
        "{name} dies of poison.": msg("The poison kills you."),
        "{name} starves.": msg("You starve to death."),
        "{name} flees.": msg("You run for it."),
        "{name} flees, too fast to be pursued.": msg("You run, too fast for anyone to follow."),
        "{name} breaks away.": msg("You break away."),
        "{name} fails to get away.": msg("You try to run, but cannot get away."),
        "{name} follows the trail.": msg("You follow the trail."),
        "{name} loses the trail.": msg("You lose the trail."),
        "{name} changes rows: {row}.": msg("You move to {row}.", **SAME),
        "{name} offers to talk.": msg("You offer to talk."),
        "{name} waits.": msg("You wait."),
        "{name} tries to rob {target}.": msg("You try to rob {target}.", **SAME),
        "{name} snatches {item}.": msg("You snatch the {item}.", **SAME),
        "{item} of {name} breaks.": msg("Your {item} breaks.", **SAME),
        "{item} of {name} is down to durability {n}.": msg(
            "Your {item} wears down to durability {n}.", **SAME
        ),
        "The body wound leaves {name} at {hp} HP.": msg(
            "The effort opens your body wound, which leaves you {hp} HP.", **SAME
        ),
        "{name} hides.": msg("You hide."),
        "{name} blockades the way to {area}.": msg("You blockade the way to {area}.", **SAME),
        "The blockade of {name} ends.": msg("Your blockade is over."),
        "{name}: {text}": msg("You act: {text}", **SAME),
        "{name} searches the area.": msg("You search the place."),
        "{name} searches the {spot}.": msg("You search the {spot}.", **SAME),
        "{name} finds nothing.": msg("Nothing turns up."),
        "{name} finds {item}.": msg("You turn up {item}.", **SAME),
        "{name} finds {item}, which is too heavy and stays here.": msg(
            "You turn up {item}, but cannot carry that much more, and leave it.", **SAME
        ),
        "{name} equips {item}.": msg("You equip your {item}.", **SAME),
        "{name} puts {item} away.": msg("You put your {item} away.", **SAME),
        "{name} consumes {item}.": msg("You use your {item}.", **SAME),
        "{name} uses {item} on {target}.": msg("You use your {item} on {target}.", **SAME),
        "{name} gives {item} to {target}.": msg("You hand your {item} to {target}.", **SAME),
        "{name} drops {item}.": msg("You drop your {item}.", **SAME),
        "{name} stashes {item} in {area}.": msg("You stash your {item} in {area}.", **SAME),
        "{name} picks up {item}.": msg("You pick up the {item}.", **SAME),
        "{name} poisons {item}.": msg("You lace the {item} with poison.", **SAME),
        "{name} reloads {item}.": msg("You reload your {item}.", **SAME),
        "{name} receives {item}.": msg("You are given {item}.", **SAME),
        "{name} loses {item}.": msg("You lose your {item}.", **SAME),
        "{name} leaves the team.": msg("You leave the team."),
        "{target} is no longer a teammate of {name}.": msg(
            "{target} is no longer your teammate.", **SAME
        ),
        "{name} shows {target} the way to: {areas}.": msg(
            "You show {target} the way to {areas}.", **SAME
        ),
        "{name} learns how to avoid a trap in {area}.": msg(
            "You learn how to avoid a trap in {area}.", **SAME
        ),
        "{name} sets a trap in {area}.": msg("You set a trap in {area}.", **SAME),
        "{name} sets off a trap, and evades it.": msg("You set off a trap, but get clear in time."),
        "{name} is caught by a trap.": msg("You walk into a trap."),
        "{name} can go no further.": msg("You can go no further."),
        "{name} uses {skill}.": msg("You use {skill}.", **SAME),
        "{name} gains {skill}.": msg("You gain {skill}.", **SAME),
        "The talent of {name} is grade {grade}.": msg("Your talent is grade {grade}.", **SAME),
        **{line: wording for line, wording in _OF_SKILLS if "{name}" in line},
    }
)
# For any other line, whoever reads it.
OF_ANYONE = by_id(
    {
        ATTACK: msg("{name} attacks {target}, and {result}.", **SAME),
        THREAT: msg("{name} goes for {target}, aiming at the {parts}.", **SAME),
        VAGUE_THREAT: msg("{name} makes ready to attack.", **SAME),
        NIGHT: msg("Night falls on round {round}.", **SAME),
        "{name} shows {target} the way to: {areas}.": msg(
            "{name} shows {target} the way to {areas}.", **SAME
        ),
        "{name} responds: {response}.": msg("{name} tries to {response}.", **SAME),
        "{name} is wounded: {parts}.": msg("{name} is wounded in the {parts}.", **SAME),
        "{name} changes rows: {row}.": msg("{name} moves to {row}.", **SAME),
        "Turn order: {names}.": msg("The turns go to {names}, in that order.", **SAME),
        "These are now a team: {names}.": msg("{names} team up.", **SAME),
        "Satiety goes from {old} to {new}.": msg("Your satiety goes from {old} to {new}.", **SAME),
        "HP goes from {old} to {new}.": msg("Your HP goes from {old} to {new}.", **SAME),
        "SP goes from {old} to {new}.": msg("Your SP goes from {old} to {new}.", **SAME),
        "Poison leaves {hp} HP and {sp} SP.": msg(
            "The poison leaves you {hp} HP and {sp} SP.", **SAME
        ),
        "State for the new round: {state}.": msg("You wake up {state}.", **SAME),
        "These effects lapse: {effects}.": msg("The night puts an end to {effects}.", **SAME),
        **{line: wording for line, wording in _OF_SKILLS if "{name}" not in line},
    }
)
# For a line whose `names` hold its reader: alone, and with those other `names`.
OF_THE_PARTY = by_id(
    {
        ARRIVAL: (msg("You go to {area}.", **SAME), msg("You go to {area} with {names}.", **SAME)),
        UNSEEN: (
            msg("You have not been noticed."),
            msg("Neither you nor {names} have been noticed.", **SAME),
        ),
        "{names} noticed {others}.": (
            msg("You notice {others}.", **SAME),
            msg("{names} notice {others}.", **SAME),
        ),
        "These are now a team: {names}.": (
            msg("You are on your own."),
            msg("You team up with {names}.", **SAME),
        ),
    }
)
# For a line whose `names` are other people: one, and several.
OF_OTHERS = by_id(
    {
        ARRIVAL: (msg("{names} comes to {area}.", **SAME), msg("{names} come to {area}.", **SAME)),
        DEPARTURE: (
            msg("{names} leaves for {area}.", **SAME),
            msg("{names} leave for {area}.", **SAME),
        ),
        "{names} noticed {others}.": (
            msg("{names} notices {others}.", **SAME),
            msg("{names} notice {others}.", **SAME),
        ),
    }
)
# Labels, as they read within a sentence.
_SPOKEN: dict[Value, Text] = {
    BANDS[Band.MISS]: msg_in("kq report", "it misses"),
    BANDS[Band.GRAZE]: msg_in("kq report", "it only grazes"),
    BANDS[Band.HIT]: msg_in("kq report", "it hits"),
    BANDS[Band.CRIT]: msg_in("kq report", "it is a crit"),
    BANDS[Band.ABSOLUTE]: msg_in("kq report", "it is an absolute crit"),
    PARTS[BodyPart.HEAD]: msg_in("kq report", "head"),
    PARTS[BodyPart.BODY]: msg_in("kq report", "body"),
    PARTS[BodyPart.LEFT_HAND]: msg_in("kq report", "left hand"),
    PARTS[BodyPart.RIGHT_HAND]: msg_in("kq report", "right hand"),
    PARTS[BodyPart.LEFT_FOOT]: msg_in("kq report", "left foot"),
    PARTS[BodyPart.RIGHT_FOOT]: msg_in("kq report", "right foot"),
    PRICES[Verb.DODGE].name: msg_in("kq report", "dodge"),
    PRICES[Verb.DEFEND].name: msg_in("kq report", "defend"),
    PRICES[Verb.COVER_DODGE].name: msg_in("kq report", "pull a teammate clear"),
    PRICES[Verb.COVER_DEFEND].name: msg_in("kq report", "shield a teammate"),
    FIGHT_ROWS[0]: msg_in("kq report", "the back row"),
    FIGHT_ROWS[1]: msg_in("kq report", "the front row"),
    FIGHT_ROWS[2]: msg_in("kq report", "the other side’s front row"),
    FIGHT_ROWS[3]: msg_in("kq report", "the other side’s back row"),
    HUNGERS[Hunger.WEAK]: msg_in("kq report", "weak with hunger"),
    HUNGERS[Hunger.HUNGRY]: msg_in("kq report", "hungry"),
    HUNGERS[Hunger.FED]: msg_in("kq report", "well fed"),
    HUNGERS[Hunger.SLUGGISH]: msg_in("kq report", "sluggish from overeating"),
    HUNGERS[Hunger.STUFFED]: msg_in("kq report", "too full to act"),
}
_LABELS = ("result", "parts", "response", "state", "row")
_LISTS = ("areas", "effects", "item")
_PEOPLE = ("name", "names", "target", "others", "first", "second")


def _opens_with(wording: Text, slot: str = "") -> bool:
    return str(Text(wording.id)).startswith("{" + slot)


def addressed(line: Text, stranger: Text = MYSTERY) -> Text:
    """Reword a line as speech, with "you" for a name that is marked as its reader's."""
    key, values = kind_of(line), dict(line.values)
    wording = OF_ANYONE.get(key, line)
    names = values.get("names")
    if key in OF_OTHERS and isinstance(names, tuple):
        wording = OF_OTHERS[key][len(names) > 1]
    if is_reader(values.get("name")):
        if key not in OF_THE_READER and _opens_with(wording, "name}"):
            return addressed(with_people(line, unmarked), stranger)
        wording = OF_THE_READER.get(key, wording)
        if is_reader(values.get("target")):
            values["target"] = _YOURSELF
    elif key in OF_THE_PARTY and isinstance(names, tuple):
        others = tuple(each for each in names if not is_reader(each))
        if others != names:
            wording = OF_THE_PARTY[key][bool(others)]
            # A wording that does not begin with its reader counts them first among the names.
            values["names"] = (YOU, *others) if _opens_with(wording) else others

    def called(name: int | str | Text) -> int | str | Text:
        return YOU if is_reader(name) else stranger if name == MYSTERY else name

    for slot, value in values.items():
        things = list(value if isinstance(value, tuple) else (value,))
        if slot in _LABELS:
            values[slot] = listed(tuple(_SPOKEN.get(each, each) for each in things))
        elif slot in _LISTS and isinstance(value, tuple):
            values[slot] = listed(value)
        elif slot in _PEOPLE and things:
            things = list(map(called, things))
            if _opens_with(wording, slot + "}"):
                things[0] = _CAPITALS.get(things[0], things[0])
            values[slot] = listed(tuple(things))
    return Text(wording.id, tuple(values.items()))


def on_own_sheet(line: Text, *, attacking: bool) -> Text:
    """Reword a line of an attack or a hit that a sheet played against a stand-in."""
    return addressed(line, _TARGET if attacking else _ATTACKER)


def listed(things: tuple[int | str | Text, ...]) -> Value:
    """Join things as speech does, with "and" before the last."""
    if len(things) < 2:
        return things
    return msg_in("kq", "{others} and {last}", others=things[:-1], last=things[-1])
