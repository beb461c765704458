"""Who and where, as one player would say it.

The GM's lines know a player by id. An id would tell how much was made before it, so a player's
lines hold none: they only mark which name is their reader's own.
"""

from collections.abc import Callable, Iterable, Mapping

from touban.kq.game.events import Mention
from touban.kq.game.knowledge.chart import charted
from touban.kq.game.state import Area, Player
from touban.kq.orders import way_text
from touban.kq.steps import Compass
from touban.text import Text, Value, msg, msg_in, verbatim

MYSTERY = msg_in("kq", "a mystery person")  # 神秘人
_PERSON = "{person}"
_OWN = ("own", 1)
# North is the top of the map.
_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_BEARINGS = dict(zip(_AROUND, Compass, strict=True))


def named(name: str, *marks: tuple[str, int]) -> Text:
    """Mark a name as a player's."""
    return Text(_PERSON, (("person", name), *marks))


def person(player: Player) -> Text:
    """Name a player in the GM's lines."""
    return named(player.name, ("id", player.id))


def own_name(name: str) -> Text:
    """Name the player who reads a line."""
    return named(name, _OWN)


def is_person(value: Value) -> bool:
    """Tell whether a value is a player's name."""
    return isinstance(value, Text) and value.id == _PERSON


def is_reader(value: Value | None) -> bool:
    """Tell whether a value is the name of its line's reader."""
    return isinstance(value, Text) and _OWN in value.values


def id_in(name: Text) -> Value | None:
    """Give the id of the player whom a name in the GM's lines stands for, if it has one."""
    return dict(name.values).get("id")


def unmarked(name: Text) -> Text:
    """Give a player's name as anyone else reads it."""
    return Text(name.id, name.values[:1])


def with_people(text: Text, change: Callable[[Text], Text], subject: str | None = None) -> Text:
    """Change every player's name in a line.

    Rules that know only a character write their `name` bare. Give it as `subject` to include it.
    """

    def changed(value: int | str | Text) -> int | str | Text:
        return with_people(value, change, subject) if isinstance(value, Text) else value

    if is_person(text):
        return change(text)
    values = []
    for slot, value in text.values:
        if subject is not None and (slot, value) == ("name", subject):
            value = named(subject)
        new = tuple(map(changed, value)) if isinstance(value, tuple) else changed(value)
        values.append((slot, new))
    return Text(text.id, tuple(values))


def as_own(text: Text, name: str) -> Text:
    """Mark the reader in a line that knows them only by this name."""
    return with_people(text, lambda each: own_name(name) if each == named(name) else each, name)


def without_names(text: Text) -> Text:
    """Replace every player's name but the reader's with 神秘人."""
    return with_people(text, lambda name: name if is_reader(name) else MYSTERY)


class Viewpoint:
    """Names only whom and what `viewer` knows. With no viewer it is the GM's, and names all."""

    def __init__(
        self, players: Mapping[int, Player], areas: Mapping[int, Area], viewer: Player | None = None
    ) -> None:
        self._players, self._areas, self._viewer = players, areas, viewer

    def words(self, text: Text) -> Text:
        """Put the viewer's own terms in place of a message's mentions."""
        values = ((k, v.known_as(self) if isinstance(v, Mention) else v) for k, v in text.values)
        worded = Text(text.id, tuple(values))
        return with_people(worded, self._as_read) if self._viewer else worded

    def _as_read(self, name: Text) -> Text:
        if (player := id_in(name)) is None:
            return name
        return own_name(str(name)) if self._viewer and player == self._viewer.id else unmarked(name)

    def who(self, player: int) -> Text:
        """Name a player, or call them 神秘人 if the viewer has no name for them."""
        viewer, other = self._viewer, self._players[player]
        if viewer is None:
            return person(other)
        if viewer.id == player:
            return own_name(other.name)
        known = player in viewer.sees and player not in viewer.strangers
        return named(other.name) if known else MYSTERY

    def all(self, players: Iterable[int]) -> tuple[Text, ...]:
        """Name those whom the viewer has noticed. The others would show in the count."""
        viewer = self._viewer
        return tuple(
            self.who(each)
            for each in players
            if viewer is None or each == viewer.id or each in viewer.sees
        )

    def crowd(self, players: Iterable[int]) -> tuple[Text, ...]:
        """Name them with strangers last, as a place on the roster would hint at who they are."""
        return tuple(sorted(self.all(players), key=lambda name: name == MYSTERY))

    def where(self, area: int) -> Text:
        """Name an area as the viewer's map does. One that it lacks is only a direction."""
        viewer = self._viewer
        if viewer is None:
            return verbatim(self._areas[area].name)
        if area in viewer.known:
            return verbatim(charted(viewer, self._areas, area).name)
        way = way_to(self._areas, viewer.area, area)
        return msg("an unexplored area ({direction})", direction=way)


def way_to(areas: Mapping[int, Area], start: int, to: int) -> Text:
    """Name the direction of an area. Exits that lead the same way are numbered, nearest first."""
    here = areas[start]
    way = _direction(here, areas[to])
    alike = sorted(
        (abs(there.x - here.x) + abs(there.y - here.y), there.y, there.x, there.id)
        for there in map(areas.__getitem__, here.exits)
        if _direction(here, there) == way
    )
    ids = [each[-1] for each in alike]
    return (
        way_text(way, ids.index(to) + 1 if ids[1:] and to in ids else 0) if way else msg("nearby")
    )


def _direction(area: Area, there: Area) -> Compass | None:
    dx, dy = there.x - area.x, there.y - area.y
    return _BEARINGS.get(((dx > 0) - (dx < 0), (dy > 0) - (dy < 0)))
