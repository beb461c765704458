"""The story of a finished game, with all that was secret in it, for everyone to read."""

from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from msgspec import Struct

from touban.errors import RuleError
from touban.kq.game.events import Event
from touban.kq.game.gm.ending import verdict
from touban.kq.game.knowledge.names import MYSTERY, id_in, is_person, person, with_people
from touban.kq.game.knowledge.voice import ARRIVAL, START, addressed, by_id, ids, kind_of, listed
from touban.kq.game.state import Game, Player
from touban.kq.game.world.surroundings import item_name
from touban.kq.game.world.traps import trap_name
from touban.kq.skills import SKILLS
from touban.text import Text, Value, id_of, msg, msg_in, verbatim

_DEATH = id_of("{name} dies.")
_NIGHT_DEATHS = ids("{name} dies of poison.", "{name} starves.")
# What keeps a game going but tells no story.
_ROUTINE = ids(
    "{name} searches the area.",
    "{name} searches the {spot}.",
    "{name} finds nothing.",
    "{name} finds {item}, which is too heavy and stays here.",
    "{name} responds: {response}.",
    "{name} loses no HP.",
    "{name} may now move or flee for free.",
    "{item} of {name} is down to durability {n}.",
    "{name} steps on a trap.",
    "{name} can go no further.",
    "{name} waits.",
    "{name} equips {item}.",
    "{name} puts {item} away.",
    "{name} is about to attack {target}, aiming at: {parts}. How do you respond?",
    "{target} is no longer a teammate of {name}.",
    "The blockade of {name} ends.",
    "The body wound leaves {name} at {hp} HP.",
    "{names} noticed {others}.",
    "Next to act: {names}.",
    "Turn order: {names}.",
    "Unseen so far, and able to ambush: {names}.",
    "The body of {name} lies here.",
    "The move waits for an ambush by {names}, and so does the report of it.",
    "The GM has changed how things stand for {name}.",
    "The GM edits {name}.",
    "The talent of {name} is grade {grade}.",
    "{name} has a standing order to pursue.",
    "Orders not marked as done: {names}.",
    *(line for skill in SKILLS.values() for line in skill.clues),
)
# What the log says in the rules' terms, as a story would say it.
_RETOLD: dict[str, Callable[[dict[str, Value]], Text]] = by_id(
    {
        "Initiative to {first}, against {second}.": lambda said: msg(
            "{names} come face to face.",
            names=(*_several(said["first"]), *_several(said["second"])),
        ),
        "{first} and {second} do not notice each other.": lambda said: msg(
            "{first} might have met {second}, but neither side notices.",
            first=said["first"],
            second=said["second"],
        ),
        "{first} may ambush {second}.": lambda said: msg(
            "{first} can see {second}, without being seen.",
            first=said["first"],
            second=said["second"],
        ),
        "{name}: {text}": lambda said: msg(
            "{name}: “{text}”", name=said["name"], text=said["text"]
        ),
    }
)
# What is worth telling of someone who is alone.
_DEEDS = ids(
    *_NIGHT_DEATHS,
    "{name} dies.",
    "{name} poisons {item}.",
    "{name} is poisoned.",
    "{name} sets a trap in {area}.",
    "{name} is caught by a trap.",
)


class RecapChapter(Struct, frozen=True):
    """Each paragraph is a run of sentences."""

    title: Text
    paragraphs: tuple[tuple[Text, ...], ...]


def recap(game: Game, events: Iterable[Event], *, brief: bool = False) -> Iterator[RecapChapter]:
    """Tell who everyone was, what they did each day, and how it ended. Refused until it has.

    A `brief` one leaves out those who met nobody and came to no harm.
    """
    if not game.over:
        raise RuleError(msg("The recap gives away every secret, so it waits for the game’s end."))
    return (chapter for chapter in _chapters(game, events, brief) if chapter.paragraphs)


def _chapters(game: Game, events: Iterable[Event], brief: bool) -> Iterator[RecapChapter]:
    teller = _Teller(game)
    yield RecapChapter(msg("Who they were"), tuple(tuple(_portrait(each)) for each in game.players))
    for day, of_day in groupby(events, lambda event: event.round):
        yield RecapChapter(msg_in("kq", "Round {round}", round=day), teller.day(of_day, brief))
    yield RecapChapter(msg("The end"), tuple((line,) for line in _outcome(game, teller.deaths)))
    yield RecapChapter(msg("Never found"), tuple((line,) for line in _unfound(game)))


class _Episode(Struct):
    """What some people did together, or one alone, until the company changed."""

    people: frozenset[Text]
    sentences: list[Text]
    notable: bool = False
    route: tuple[str, ...] = ()  # Of the last sentence, if that is a walk

    def add(self, text: Text) -> None:
        """Add a sentence, as part of the last if the two differ only in their item."""
        self.route, values = (), dict(text.values)
        last = self.sentences[-1] if self.sentences else verbatim("")
        before = dict(last.values)
        if last.id == text.id and "item" in values and before == values | {"item": before["item"]}:
            values["item"] = (*_several(before["item"]), *_several(values["item"]))
            self.sentences.pop()
        self.sentences.append(Text(text.id, tuple(values.items())))

    def walk(self, people: tuple[Text, ...], area: str) -> None:
        """Add a step, as part of the walk that it continues."""
        passed, self.route = self.route, (*self.route, area)
        if passed:
            self.sentences.pop()
        self.sentences.append(_walk_text(people, passed, area))


class _Teller:
    def __init__(self, game: Game) -> None:
        self.deaths: dict[Text, int] = {}
        self._names: dict[Value | None, Text] = {each.id: person(each) for each in game.players}
        self._once_called = {each.logged_as[1]: person(each) for each in game.players}
        self._unburied: set[Text] = set()
        self._places: dict[Text, str] = {}
        self._superseded = {
            number
            for player in game.players
            for first, last in player.starts[:-1]
            for number in range(first, last + 1)
        }

    def day(self, events: Iterable[Event], brief: bool) -> tuple[tuple[Text, ...], ...]:
        scenes: list[_Episode] = []
        current: dict[Text, _Episode] = {}
        for event in events:
            text, named = self._subject(event)
            if not named:
                continue
            # A shot, a curse or a trap names someone who is elsewhere.
            here = self._places.get(named[0])
            people = tuple(each for each in named if self._places.get(each, here) == here)
            kind, values, scene = kind_of(text), dict(text.values), current.get(people[0])
            together = scene and all(current.get(each) is scene for each in people)
            if not (scene and together) or (kind == ARRIVAL and scene.people != set(people)):
                scene = self._open(people, text)
                scenes.append(scene)
                current |= dict.fromkeys(people, scene)
            if kind in (START, ARRIVAL):
                self._places |= dict.fromkeys(named, str(values["area"]))
            if kind == ARRIVAL:
                scene.walk(named, str(values["area"]))
                continue
            scene.add(_RETOLD[kind](values) if kind in _RETOLD else text)
            scene.sentences += (e for e in self._unknown_to(event) if e not in scene.sentences)
            scene.notable |= kind in _DEEDS or bool(named[1:])
        return tuple(
            tuple(addressed(line) for line in each.sentences)
            for each in scenes
            if each.notable or not brief
        )

    def _subject(self, event: Event) -> tuple[Text, tuple[Text, ...]]:
        """Give an event's sentence and whom it is about: nobody, if it is no part of the story."""
        cause = next((each for each in _parts(event.text) if kind_of(each) in _NIGHT_DEATHS), None)
        bare = str(dict(cause.values)["name"]) if cause else None
        text = with_people(cause or event.text, self._last_name, bare)
        people = tuple(dict.fromkeys(filter(is_person, _parts(text))))
        if kind_of(text) in _ROUTINE or event.number in self._superseded or not people:
            return text, ()
        if kind_of(text) == _DEATH and people[0] in self._unburied:
            # The log has it again on the morning after.
            self._unburied.remove(people[0])
            return text, ()
        if cause or kind_of(text) == _DEATH:
            self.deaths[people[0]] = event.round
            self._unburied.update(people if cause else ())
        return text, people

    def _last_name(self, name: Text) -> Text:
        """Call a player by one name throughout: the one that they have at the end."""
        if player := id_in(name):
            return self._names.get(player, name)
        return self._once_called.get(str(name), name)

    def _open(self, people: tuple[Text, ...], first: Text) -> _Episode:
        place = None if kind_of(first) == ARRIVAL else self._places.get(people[0])
        return _Episode(frozenset(people), [msg("{area}:", area=place)] if place else [])

    def _unknown_to(self, event: Event) -> Iterator[Text]:
        """Say who took someone in an event for a mystery person."""
        misled = (
            each for line in event.tellings if MYSTERY in _parts(line.text) for each in line.to
        )
        if names := tuple(self._names[each] for each in misled if each in self._names):
            yield msg("({names} saw only a mystery person.)", names=names)


def _walk_text(people: tuple[Text, ...], passed: tuple[str, ...], area: str) -> Text:
    if people[1:] and passed:
        return msg("{names} go through {areas} to {area}.", names=people, areas=passed, area=area)
    if people[1:]:
        return msg("{names} go to {area}.", names=people, area=area)
    if passed:
        return msg("{name} goes through {areas} to {area}.", name=people, areas=passed, area=area)
    return msg("{name} goes to {area}.", name=people, area=area)


def _several(value: Value) -> tuple[int | str | Text, ...]:
    return value if isinstance(value, tuple) else (value,)


def _parts(value: Value) -> Iterator[Text]:
    """Yield a message and every message inside it."""
    if isinstance(value, tuple):
        for each in value:
            yield from _parts(each)
    elif isinstance(value, Text):
        yield value
        for _, inner in value.values:
            yield from _parts(inner)


def _portrait(player: Player) -> Iterator[Text]:
    character = player.character
    levels = "/".join(map(str, character.build.attributes))
    if skills := tuple(SKILLS[each].name for each in character.build.skills):
        yield msg(
            "{name} ({levels}) had {skills}.",
            name=player.name,
            levels=levels,
            skills=listed(skills),
        )
    else:
        yield msg("{name} ({levels}) had no skills.", name=player.name, levels=levels)
    for talent in character.talents:
        yield msg("Talent: {name}, grade {grade}.", name=talent.name, grade=str(talent.grade))
        if talent.note:
            yield verbatim(talent.note)


def _outcome(game: Game, deaths: dict[Text, int]) -> Iterator[Text]:
    living = tuple(each.name for each in game.players if each.alive)
    yield verdict(game) or msg("Survivors: {names}.", names=living)
    fallen = sorted(
        (deaths.get(person(each), 0), each.name) for each in game.players if not each.alive
    )
    for day, of_day in groupby(fallen, lambda each: each[0]):
        names = tuple(name for _, name in of_day)
        if day:
            yield msg("Fell in round {round}: {names}.", round=day, names=names)
        else:
            yield msg("Fell: {names}.", names=names)


def _unfound(game: Game) -> Iterator[Text]:
    """List what still lay in wait: traps, hidden things, and poison in players' packs."""
    for area in game.areas:
        hidden = [each for each in area.things if each.needs or each.item.poisoned]
        things = (
            *map(trap_name, area.traps),
            *(
                msg("{item} (poisoned)", item=item_name(each.item))
                if each.item.poisoned
                else item_name(each.item)
                for each in hidden
            ),
        )
        if things:
            yield msg("{area}: {items}.", area=area.name, items=things)
    for player in game.players:
        laced = (each for each in player.character.items if each.poisoned and not each.poison_known)
        if items := tuple(map(item_name, laced)):
            yield msg("{name} carried poison unawares: {items}.", name=player.name, items=items)
