"""What the players may be sent of a fight. All that is not listed here stays with the GM."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.fight.events import Event
from touban.d2.fight.state import Encounter, TurnStage
from touban.dice.rolls import Outcome
from touban.text import Text, Value, msg

_ = ""  # Stands for a value of the line that is being retold

COUNTDOWN = msg(
    "{name} dies unless helped within {rounds} rounds, counting this one.", name=_, rounds=_
)
OLD_COUNTDOWN = Text("name-dies-7c8cae", (("name", _),))

# Lines that tell only what anyone present can see. Those given by id are in older logs.
_SEEN = (
    msg("Ambush"),
    msg("Round {round}", round=_),
    msg("{name}’s turn", name=_),
    msg("The order is: {names}.", names=_),
    msg("The fight is over."),
    msg("A door opens."),
    msg("A door closes."),
    msg("Warning: characters can die in this fight."),
    msg("{name} leaves the fight.", name=_),
    msg("{name}: {move}", name=_, move=_),
    msg("{name} → {targets}: {move}", name=_, targets=_, move=_),
    msg("{name} takes the readied action.", name=_),
    msg("Aimed at: {part}.", part=_),
    msg("It misses {name}.", name=_),
    msg("{name} cannot evade, so it hits.", name=_),
    msg("It takes {total} or more, so the action is lost.", total=_),
    msg("The counter succeeds, so the move goes no further."),
    msg("The defence holds, so the gear is unharmed."),
    msg("{name} wins the contest.", name=_),
    msg("A tied contest changes nothing."),
    msg("{name} takes hold of {target}.", name=_, target=_),
    msg("{name} takes {weapon} from {target}.", name=_, weapon=_, target=_),
    msg("{name} drops {weapon}.", name=_, weapon=_),
    msg("{name} takes {gear} in hand.", name=_, gear=_),
    msg("{name} puts away {gear}.", name=_, gear=_),
    msg("{name}’s {gear} is broken until repaired.", name=_, gear=_),
    msg("{name} moves {metres} m.", name=_, metres=_),
    msg("{name} drags {target} along.", name=_, target=_),
    msg("{name} is pushed back {metres} m.", name=_, metres=_),
    msg("{name} is stopped short.", name=_),
    msg("{name} may make an opportunity attack on {target}.", name=_, target=_),
    msg("{name} is braced and may strike {target} first.", name=_, target=_),
    msg("{name} now has: {condition}.", name=_, condition=_),
    msg("{name} is rid of: {condition}.", name=_, condition=_),
    msg("{name} is immune to: {condition}.", name=_, condition=_),
    msg("{name} loses {stance} and is off balance.", name=_, stance=_),
    msg("{name} takes a breather.", name=_),
    msg("{name} is out of the fight.", name=_),
    msg("{name} falls unconscious and must make death saves.", name=_),
    msg("{name} is helped and is stable.", name=_),
    COUNTDOWN,
    msg("{name} dies.", name=_),
    msg("{name} no longer holds {target}.", name=_, target=_),
    OLD_COUNTDOWN,
    Text("it-takes-3c9526"),
)

# Lines that hold a secret too, each with what the players are told in its place.
_RETOLD = (
    (
        msg("{name} loses {amount} HP and has {hp} of {most}.", name=_, amount=_, hp=_, most=_),
        msg("{name} takes {amount} damage.", name=_, amount=_),
    ),
    (
        msg("{name} regains {amount} HP and has {hp} of {most}.", name=_, amount=_, hp=_, most=_),
        msg("{name} is healed.", name=_),
    ),
    (
        msg(
            "{name} takes a breather ({percent}%) and regains {points}.",
            name=_,
            percent=_,
            points=_,
        ),
        msg("{name} takes a breather.", name=_),
    ),
    (
        msg("{name} regains {points} {stat}.", name=_, points=_, stat=_),
        msg("{name} regains some {stat}.", name=_, stat=_),
    ),
    (msg("The GM rules that it misses {name}.", name=_), msg("It misses {name}.", name=_)),
    (msg("The defence is above {limit} and stops everything.", limit=_), msg("The defence holds.")),
    (
        msg("{name}’s {gear} is down to {dice}.", name=_, gear=_, dice=_),
        msg("{name}’s {gear} is damaged.", name=_, gear=_),
    ),
    (
        msg("{name}’s {part} is destroyed. The GM decides what that costs.", name=_, part=_),
        msg("{name}’s {part} is destroyed.", name=_, part=_),
    ),
    (
        msg("{name} passes a death save with {total}.", name=_, total=_),
        msg("{name} passes a death save.", name=_),
    ),
    (
        msg("{name} fails a death save with {total}.", name=_, total=_),
        msg("{name} fails a death save.", name=_),
    ),
    (msg("{name} is stable at 1 HP, still unconscious.", name=_), msg("{name} is stable.", name=_)),
)

_OWN_SHEET = (
    *("id", "name", "role", "stats", "evasion", "size", "mount_size", "flies", "hands", "notes"),
    *("weapons", "shield", "armour", "magic_armour", "inventory", "techniques", "adjustments"),
    *("ids_retired", "own_conditions", "immune_to", "immune_to_own", "picture"),
    *("hp_lost", "spent", "stance", "statuses", "advantage", "advantage_also", "move_roll", "fate"),
)


_TOLD_AS = {each.id: each for each in _SEEN} | {whole.id: told for whole, told in _RETOLD}


class Told(Struct, frozen=True):
    """A line for the players, and whom it is about: by id or, where the log has none, by name."""

    line: Text
    who: tuple[Value, ...]


def retold(events: Iterable[Event]) -> Iterator[Told]:
    """Retell a log for the players. A line keeps only the values that its public wording names.

    Nothing is read from the fight, so a log of any age is treated alike.
    """
    for event in events:
        if public := _TOLD_AS.get(event.text.id):
            values = tuple(each for each in event.text.values if each[0] in dict(public.values))
            told = Told(replace(public, values=values), _about(event))
            if seen := _without(told, event.unseen) if event.unseen else told:
                yield seen


def public_lines(events: Iterable[Event]) -> list[Text]:
    """List what the players are told of a log."""
    return [each.line for each in retold(events)]


def _about(event: Event) -> tuple[Value, ...]:
    if event.who:
        return event.who
    values = dict(event.text.values)
    named = (values[key] for key in ("name", "target", "targets", "names") if key in values)
    return tuple(one for each in named for one in (each if isinstance(each, tuple) else (each,)))


def _without(told: Told, unseen: tuple[Value, ...]) -> Told | None:
    """Take the hidden out of a line's list. A line that is about them in any other way goes."""
    values = dict(told.line.values)
    for key, listed in values.items():
        if isinstance(listed, tuple):
            subjects, others = told.who[: -len(listed)], told.who[-len(listed) :]
            seen = [each for each in zip(others, listed, strict=False) if each[0] not in unseen]
            if seen and set(subjects).isdisjoint(unseen):
                who, names = zip(*seen, strict=True)
                line = replace(told.line, values=tuple((values | {key: names}).items()))
                return Told(line, subjects + who)
    return None


def mark_unseen(outcome: Outcome[Encounter, Event], before: Encounter) -> Outcome[Encounter, Event]:
    """Note on each line of an outcome which of the hidden it is about."""
    everyone = before.combatants + outcome.state.combatants
    hidden = {known for each in everyone if each.hidden for known in (each.id, each.label)}
    marked = (
        replace(event, unseen=tuple(each for each in _about(event) if each in hidden))
        for event in outcome.events
    )
    return Outcome(outcome.state, tuple(marked))


def whose_turn(encounter: Encounter) -> tuple[Text | str | None, Text | str | None]:
    """Name the one whose turn it is and the one who follows, where the players may know them."""
    if not encounter.active:
        return None, None
    now = encounter.get(encounter.active)
    if now.hidden:
        return None, None
    seen = (each for each in encounter.combatants if not each.hidden)
    others = [each for each in seen if each is not now and not each.character.gone]
    # Who else lies in ambush is a secret.
    waiting = (
        sorted(others, key=lambda each: each.stage is TurnStage.OVER) if encounter.round else []
    )
    following = next(iter(waiting), None)
    return now.label or None, following.label if following else None


def own_sheet(character: Character) -> Character:
    """Build the character that its own player is sent."""
    return Character(**{name: getattr(character, name) for name in _OWN_SHEET})
