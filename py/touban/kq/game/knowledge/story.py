"""The lines that a player was told, made into paragraphs, finds and open questions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from touban.kq.game.knowledge.names import is_reader
from touban.kq.game.knowledge.voice import (
    ARRIVAL,
    ATTACK,
    DEPARTURE,
    NIGHT,
    START,
    THREAT,
    TURN,
    UNSEEN,
    VAGUE_THREAT,
    addressed,
    ids,
    kind_of,
    listed,
)
from touban.kq.items import Item
from touban.kq.mechanics.describing import item_facts, paragraph
from touban.kq.skills import SKILLS
from touban.text import Text, Value, id_of, msg, msg_in

_JOINED = id_of("{sentence} {next}")
_IN_VIEW = id_of("In plain view: {items}.")
# These belong with the line after them.
_PRELUDES = ids("{name} responds: {response}.", "The body wound leaves {name} at {hp} HP.")
_ON_BODY = id_of("On the body: {items}.")
_FIGHT_OVER = ids("The fight is over.", "The meeting ends without a fight.")
# The end of the report says these, as they stand by then.
_STALE = ids(
    TURN,
    "Places to search: {spots}.",
    "The new round gives {ap} action points and {cp} combat points.",
)
_CLUES = ids(
    _ON_BODY,
    "{name} learns how to avoid a trap in {area}.",
    *(line for skill in SKILLS.values() for line in skill.clues),
)
_SEARCHES = ids("{name} searches the area.", "{name} searches the {spot}.")
_FIND, _NO_FIND = ids("{name} finds {item}.", "{name} finds nothing.")
_FLIGHT = ids("{name} flees.", DEPARTURE)
_TAKEN = ids(_FIND, "{name} picks up {item}.")
_GAINS = ids(*_TAKEN, "{name} snatches {item}.", "{name} receives {item}.")
_GIFT = id_of("{name} gives {item} to {target}.")
FEINTS = ids("{name} attacks.", "{name} attacks {target}.")  # An attack, to those whom it fools
_OPENERS = (ARRIVAL, NIGHT, THREAT, VAGUE_THREAT, ATTACK, *FEINTS)
# A user's own words may end with no full stop.
_APART = ids(
    "{text}", "{name}: {text}", *(line for skill in SKILLS.values() for line in skill.quotes)
)
_MOST_SENTENCES = 7


def ends_a_meeting(line: Text) -> bool:
    """Tell whether a line is the one that all in a meeting or a fight get at its end."""
    return kind_of(line) in _FIGHT_OVER


def happenings(lines: Iterable[Text]) -> list[Text]:
    """Tell what happened, a paragraph for each move, blow and night."""
    paragraphs: list[list[Text]] = []
    last = ""
    for line in _run_together(_journeys(_sorted_out(lines)[0])):
        key = kind_of(line)
        answered = last in (THREAT, VAGUE_THREAT, *_PRELUDES)
        opens = key in (*_OPENERS, *_PRELUDES)
        apart = key in _APART or last in _APART
        full = not paragraphs or len(paragraphs[-1]) >= _MOST_SENTENCES
        if full or apart or (opens and not answered):
            paragraphs.append([])
        paragraphs[-1].append(_with_route(addressed(line)))
        last = key
    return [paragraph(*each) for each in paragraphs]


def finds(lines: Iterable[Text], pack: Sequence[Item] = ()) -> list[Text]:
    """List what was gained and is in the `pack`, with the numbers of one; then what was learned."""
    story, clues = _sorted_out(lines)
    gained = dict.fromkeys(filter(None, (_gain(line) for line in story)))
    items = {item.name: item for item in pack}
    return [
        *(
            msg("{name}: {text}", name=name, text=tuple(item_facts(replace(items[name], count=1))))
            for name in gained
            if name in items
        ),
        *(addressed(line) for line in clues),
    ]


def open_question(lines: Iterable[Text]) -> Text | None:
    """Ask what the last of these lines leave a player to answer at once, if anything."""
    question, ambush = None, msg("Do you strike from ambush, or leave them be?")
    for line in lines:
        key, values = kind_of(line), dict(line.values)
        if key in (THREAT, VAGUE_THREAT):
            aimed = key == VAGUE_THREAT or is_reader(values.get("target"))
            question = None
            if aimed and not is_reader(values.get("name")):
                question = msg("The blow is coming. Do you dodge, defend, or take it?")
        elif key == UNSEEN:
            question = ambush
        elif key in (*_OPENERS, *_FIGHT_OVER, DEPARTURE) or (key, question) == (TURN, ambush):
            question = None
    return question


def _sentences(lines: Iterable[Text]) -> Iterator[Text]:
    for line in lines:
        if kind_of(line) == _JOINED:
            yield from _sentences(each for _, each in line.values if isinstance(each, Text))
        else:
            yield line


def _sorted_out(lines: Iterable[Text]) -> tuple[list[Text], list[Text]]:
    """Divide lines into the story and the clues. Of one area's things, the last sight counts."""
    story: list[Text] = []
    clues: dict[object, Text] = {}
    area: Value = ""
    for line in _sentences(lines):
        key, values = kind_of(line), dict(line.values)
        if key in (START, ARRIVAL):
            if not area and area in clues:
                items = dict(clues[area].values)["items"]
                clues[area] = msg("Lying where you set out from: {items}.", items=items)
            area = values.get("area", "")
        if key == _IN_VIEW:
            clues[area] = _seen(area, values.get("items", ()))
        elif key in _CLUES:
            clues[line] = line
        elif key not in _STALE:
            story.append(line)
            if key in _TAKEN and area in clues:
                clues[area] = _less(clues[area], area, values.get("item"))
    return story, [each for each in clues.values() if dict(each.values).get("items") != ()]


def _seen(area: Value, items: Value) -> Text:
    if area:
        return msg("Lying in {area}: {items}.", area=area, items=items)
    return msg("In plain view: {items}.", items=items)


def _less(seen: Text, area: Value, taken: Value | None) -> Text:
    items = dict(seen.values)["items"]
    if isinstance(items, tuple) and taken in items:
        at = items.index(taken)
        return _seen(area, items[:at] + items[at + 1 :])
    return seen


def _journeys(story: list[Text]) -> Iterator[Text]:
    """Make one line of a party's steps in a row, with the areas on the way as `route`."""

    def party(line: Text) -> Value | None:
        return dict(line.values).get("names") if kind_of(line) == ARRIVAL else None

    for walkers, group in groupby(story, party):
        *earlier, last = group
        if walkers and earlier:
            route = (dict(each.values).get("area", "") for each in earlier)
            names = tuple(each for each in route if not isinstance(each, tuple))
            yield Text(last.id, (*last.values, ("route", listed(names))))
        else:
            yield from (*earlier, last)


def _run_together(story: Iterable[Text]) -> list[Text]:
    """Make one sentence of a search and its finds, and of a flight and where it led."""
    lines: list[Text] = []
    found: tuple[int | str | Text, ...] = ()
    for line in story:
        keys = (kind_of(lines[-1]) if lines else "", kind_of(line))
        before, values = dict(lines[-1].values if lines else ()), dict(line.values)
        name, item = before.get("name", ""), values.get("item")
        searching = keys[0] in _SEARCHES and values.get("name") == name
        spot = before.get("spot", msg_in("kq report", "place"))
        if keys[1] == _FIND and (searching or found) and isinstance(item, Text):
            found += (item,)
            lines[-1] = msg(
                "You search the {spot} and turn up {items}.", spot=spot, items=listed(found)
            )
            continue
        found = ()
        if searching and keys[1] == _NO_FIND:
            lines[-1] = msg("You search the {spot}, but nothing turns up.", spot=spot)
        elif keys == _FLIGHT and values.get("names") == (name,):
            lines[-1] = msg("{name} flees to {area}.", name=name, area=values.get("area", ""))
        else:
            lines.append(line)
    return lines


def _with_route(line: Text) -> Text:
    values = dict(line.values)
    if "route" in values:
        values["area"] = msg("{area} by way of {route}", area=values["area"], route=values["route"])
    return Text(line.id, tuple(values.items()))


def _gain(line: Text) -> str | None:
    """Give the name of the item that a line puts in its reader's pack."""
    key, values = kind_of(line), dict(line.values)
    taker = values.get("target" if key == _GIFT else "name")
    item = values.get("item") if key in (*_GAINS, _GIFT) and is_reader(taker) else None
    if isinstance(item, Text):  # A stack's name is its first value.
        item = next((value for _, value in item.values), None)
    return item if isinstance(item, str) else None
