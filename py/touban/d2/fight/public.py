"""What the players may be sent of a fight. All that is not listed here stays with the GM."""

from collections.abc import Iterable
from functools import cache

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.fight.events import Event
from touban.text import Text, msg, translator

# Lines that tell only what anyone present can see.
_SEEN = (
    msg("Ambush"),
    msg("Round {round}"),
    msg("{name}’s turn"),
    msg("The order is: {names}."),
    msg("The fight is over."),
    msg("Warning: characters can die in this fight."),
    msg("{name} leaves the fight."),
    msg("{name}: {move}"),
    msg("{name} → {targets}: {move}"),
    msg("{name} takes the readied action."),
    msg("Aimed at: {part}."),
    msg("It misses {name}."),
    msg("{name} cannot evade, so it hits."),
    msg("It takes 99 or more, so the action is lost."),
    msg("The counter succeeds, so the move goes no further."),
    msg("The defence holds, so the gear is unharmed."),
    msg("{name} wins the contest."),
    msg("A tied contest changes nothing."),
    msg("{name} takes hold of {target}."),
    msg("{name} takes {weapon} from {target}."),
    msg("{name} takes {gear} in hand."),
    msg("{name} puts away {gear}."),
    msg("{name}’s {gear} is broken until repaired."),
    msg("{name} moves {metres} m."),
    msg("{name} drags {target} along."),
    msg("{name} is pushed back {metres} m."),
    msg("{name} is stopped short."),
    msg("{name} may make an opportunity attack on {target}."),
    msg("{name} is braced and may strike {target} first."),
    msg("{name} now has: {condition}."),
    msg("{name} is rid of: {condition}."),
    msg("{name} loses {stance} and is off balance."),
    msg("{name} takes a breather."),
    msg("{name} is out of the fight."),
    msg("{name} falls unconscious and must make death saves."),
    msg("{name} is helped and is stable."),
    msg("{name} dies unless helped within 3 rounds, counting this one."),
    msg("{name} dies."),
)

# Lines that hold a secret too, each with what the players are told in its place.
_RETOLD = (
    (msg("{name} loses {amount} HP and has {hp} of {most}."), msg("{name} takes {amount} damage.")),
    (msg("{name} regains {amount} HP and has {hp} of {most}."), msg("{name} is healed.")),
    (
        msg("{name} takes a breather ({percent}%) and regains {points}."),
        msg("{name} takes a breather."),
    ),
    (msg("The GM rules that it misses {name}."), msg("It misses {name}.")),
    (msg("The defence is above {limit} and stops everything."), msg("The defence holds.")),
    (msg("{name}’s {gear} is down to {dice}."), msg("{name}’s {gear} is damaged.")),
    (
        msg("{name}’s {part} is destroyed. The GM decides what that costs."),
        msg("{name}’s {part} is destroyed."),
    ),
    (msg("{name} passes a death save with {total}."), msg("{name} passes a death save.")),
    (msg("{name} fails a death save with {total}."), msg("{name} fails a death save.")),
    (msg("{name} is stable at 1 HP, still unconscious."), msg("{name} is stable.")),
)

_OWN_SHEET = (
    *("name", "role", "stats", "evasion", "size", "mount_size", "flies", "hands", "notes"),
    *("weapons", "shield", "armour", "magic_armour", "inventory", "techniques", "adjustments"),
    *("hp_lost", "spent", "stance", "statuses", "advantage", "advantage_also", "move_roll", "fate"),
)


@cache
def _wordings() -> dict[str, Text]:
    return {each.id: each for each in _SEEN} | {whole.id: told for whole, told in _RETOLD}


def public_lines(events: Iterable[Event]) -> list[Text]:
    """Retell a log for the players. A line keeps only the values that its public wording names.

    Nothing is read from the events but their text, so a log of any age is treated alike.
    """
    lines = []
    for event in events:
        if told := _wordings().get(event.text.id):
            wording = translator("en")(told)
            values = tuple(each for each in event.text.values if f"{{{each[0]}}}" in wording)
            lines.append(replace(told, values=values))
    return lines


def own_sheet(character: Character) -> Character:
    """Build the character that its own player is sent."""
    return Character(**{name: getattr(character, name) for name in _OWN_SHEET})
