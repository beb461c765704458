"""Who and where, as one player would say it."""

from collections.abc import Iterable, Mapping

from touban.kq.game.events import Mention
from touban.kq.game.knowledge.chart import charted
from touban.kq.game.state import Area, Player
from touban.kq.orders import way_text
from touban.kq.steps import Compass
from touban.text import Text, Value, msg, msg_in, verbatim

MYSTERY = msg_in("kq", "a mystery person")  # 神秘人
_PERSON = "{person}"
# North is the top of the map.
_AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_BEARINGS = dict(zip(_AROUND, Compass, strict=True))


def person(player: Player) -> Text:
    """Write a player's name in a form that `without_names` can find again."""
    return named(player.name)


def named(name: str) -> Text:
    """Mark a name as a player's."""
    return Text(_PERSON, (("person", name),))


def is_person(value: Value) -> bool:
    """Tell whether a value is a player's name."""
    return isinstance(value, Text) and value.id == _PERSON


def without_names(text: Text, keep: str) -> Text:
    """Replace every player's name but `keep` with 神秘人."""

    def masked(value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple(without_names(v, keep) if isinstance(v, Text) else v for v in value)
        return without_names(value, keep) if isinstance(value, Text) else value

    if is_person(text):
        return text if text.values == (("person", keep),) else MYSTERY
    values = tuple((name, masked(value)) for name, value in text.values)
    return Text(text.id, values)


class Viewpoint:
    """Names only whom and what `viewer` knows. With no viewer it is the GM's, and names all."""

    def __init__(
        self, players: Mapping[int, Player], areas: Mapping[int, Area], viewer: Player | None = None
    ) -> None:
        self._players, self._areas, self._viewer = players, areas, viewer

    def words(self, text: Text) -> Text:
        """Put the viewer's own terms in place of a message's mentions."""
        values = ((k, v.known_as(self) if isinstance(v, Mention) else v) for k, v in text.values)
        return Text(text.id, tuple(values))

    def who(self, player: int) -> Text:
        """Name a player, or call them 神秘人 if the viewer has no name for them."""
        viewer = self._viewer
        named = (
            viewer is None
            or viewer.id == player
            or (player in viewer.sees and player not in viewer.strangers)
        )
        return person(self._players[player]) if named else MYSTERY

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
