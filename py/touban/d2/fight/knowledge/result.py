"""A result in a few words, such as "Hit · 11 damage · Bleeding", made from the public lines."""

from collections.abc import Sequence
from functools import reduce

from msgspec import Struct

from touban.d2.describing import in_a_row
from touban.d2.fight.events import Event
from touban.d2.fight.knowledge.public import COUNTDOWN, OLD_COUNTDOWN, Told, retold
from touban.d2.mechanics.death import LIFE_NAMES
from touban.d2.statuses.states import Life
from touban.text import Text, Value, msg, msg_in

_ = ""  # Stands for a value of the line that is being shortened

HIT, MISS, BLOCKED = msg_in("result", "Hit"), msg_in("result", "Miss"), msg_in("result", "Blocked")

_EVADED = msg_in("result", "Evaded")  # After a name, "Miss" would be taken for that one's own.
AIMED = msg("{name} → {targets}: {move}", name=_, targets=_, move=_)
_TURN = msg("{name}’s turn", name=_)
_HELD = msg("The defence holds.")
DAMAGED = msg("{name} takes {amount} damage.", name=_, amount=_)
_SHORTENED = (
    (DAMAGED, msg_in("result", "{amount} damage", amount=_)),
    (msg("It misses {name}.", name=_), MISS),
    (msg("{name} is healed.", name=_), msg_in("result", "Healed")),
    (msg("{name} now has: {condition}.", name=_, condition=_), msg("{condition}", condition=_)),
    (msg("{name} is immune to: {condition}.", name=_, condition=_), msg_in("result", "Immune")),
    (
        msg("{name} regains some {stat}.", name=_, stat=_),
        msg_in("result", "{stat} restored", stat=_),
    ),
    (msg("{name} wins the contest.", name=_), msg_in("result", "Resisted")),
    (
        msg("{name} is pushed back {metres} m.", name=_, metres=_),
        msg("Pushed {metres} m", metres=_),
    ),
    (
        msg("{name} loses {stance} and is off balance.", name=_, stance=_),
        msg_in("result", "Stance broken"),
    ),
    (msg("{name} drops {weapon}.", name=_, weapon=_), msg_in("result", "Disarmed")),
    (
        msg("{name} takes {weapon} from {target}.", name=_, weapon=_, target=_),
        msg_in("result", "Disarmed"),
    ),
    (msg("{name} takes hold of {target}.", name=_, target=_), msg_in("result", "Grappled")),
    (msg("{name} is out of the fight.", name=_), LIFE_NAMES[Life.OUT]),
    (msg("{name} falls unconscious and must make death saves.", name=_), LIFE_NAMES[Life.DYING]),
    (COUNTDOWN, LIFE_NAMES[Life.COUNTDOWN]),
    (OLD_COUNTDOWN, LIFE_NAMES[Life.COUNTDOWN]),
    (msg("{name} is helped and is stable.", name=_), LIFE_NAMES[Life.STABLE]),
    (msg("{name} passes a death save.", name=_), msg_in("result", "Death save passed")),
    (msg("{name} fails a death save.", name=_), msg_in("result", "Death save failed")),
    (msg("{name} is stable.", name=_), LIFE_NAMES[Life.STABLE]),
    (msg("{name} dies.", name=_), LIFE_NAMES[Life.DEAD]),
)
_SHORT = {line.id: short for line, short in _SHORTENED}
_DOWN = [LIFE_NAMES[each] for each in (Life.OUT, Life.DYING, Life.COUNTDOWN, Life.DEAD)]
FALLS = {line for line, short in _SHORT.items() if short in _DOWN}
_MOST_NAMED = 6


class Result(Struct, frozen=True):
    """What the players may know of one step: who did what, how it went, and the lines behind it."""

    deed: Text | None
    headline: Text | None
    lines: tuple[Text, ...]


def result_of(events: Sequence[Event]) -> Result:
    """Sum up events for the players. The headline stops where the next turn begins."""
    told = list(retold(events))
    lines = [each.line for each in told]
    ends = (place for place, line in enumerate(lines) if place and line.id == _TURN.id)
    first = told[: next(ends, None)]
    headline = _headline(first) or _headline(told[len(first) :], named=True)
    if lines and "move" in dict(lines[0].values):
        return Result(lines[0], headline, tuple(lines[1:]))
    return Result(None, headline, tuple(lines))


def _headline(lines: Sequence[Told], *, named: bool = False) -> Text | None:
    """Say what befell each combatant. The one target of a move goes without a name."""
    targets = next((each.who[1:] for each in lines if each.line.id == AIMED.id), ())
    only = targets[0] if len(targets) == 1 and not named else None
    befell: dict[Value | None, list[Text]] = {only: []}
    names: dict[Value | None, Value] = {}
    for each in lines:
        line, values = each.line, dict(each.line.values)
        if line.id == _HELD.id and only is not None:
            befell[only].append(BLOCKED)
        elif short := _SHORT.get(line.id):
            who = each.who[-1]
            phrases, names[who] = befell.setdefault(who, []), values.get("target", values["name"])
            if line.id == DAMAGED.id and who in targets and not phrases:
                phrases.append(HIT)
            if short is MISS and who != only:
                short = _EVADED
            kept = tuple(value for value in line.values if value[0] in dict(short.values))
            phrases.append(Text(short.id, kept))
    told = [
        in_a_row(phrases[:_MOST_NAMED])
        if who == only
        else msg("{label}: {value}", label=names[who], value=in_a_row(phrases[:_MOST_NAMED]))
        for who, phrases in befell.items()
        if phrases
    ]
    if len(told) > _MOST_NAMED:
        told[_MOST_NAMED:] = [msg("{n} more", n=len(told) - _MOST_NAMED)]
    return reduce(lambda a, b: msg("{first}; {then}", first=a, then=b), told) if told else None
