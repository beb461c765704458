"""Who and where, as one player would say it."""

from collections.abc import Iterable, Mapping

from touban.kq.game.state import Area, Player
from touban.text import Text, Value, msg, msg_in, verbatim

MYSTERY = msg_in("kq", "a mystery person")  # 神秘人
_PERSON = "{person}"


def person(player: Player) -> Text:
    """A name that `without_names` can find again."""
    return Text(_PERSON, (("person", player.name),))


def without_names(text: Text, keep: str) -> Text:
    def masked(value: Value) -> Value:
        if isinstance(value, tuple):
            return tuple(without_names(v, keep) if isinstance(v, Text) else v for v in value)
        return without_names(value, keep) if isinstance(value, Text) else value

    if text.id == _PERSON:
        return text if text.values == (("person", keep),) else MYSTERY
    values = tuple((name, masked(value)) for name, value in text.values)
    return Text(text.id, values)


class View:
    """Names only whom and what `viewer` knows. With no viewer it is the GM's, and names all."""

    def __init__(
        self, players: Mapping[int, Player], areas: Mapping[int, Area], viewer: Player | None = None
    ) -> None:
        self._players, self._areas, self._viewer = players, areas, viewer

    def who(self, player: int) -> Text:
        viewer = self._viewer
        named = (
            viewer is None
            or viewer.id == player
            or (player in viewer.sees and player not in viewer.strangers)
        )
        return person(self._players[player]) if named else MYSTERY

    def all(self, players: Iterable[int]) -> tuple[Text, ...]:
        """Leaves out those whom the viewer has not noticed, who would show in the count."""
        viewer = self._viewer
        return tuple(
            self.who(each)
            for each in players
            if viewer is None or each == viewer.id or each in viewer.sees
        )

    def crowd(self, players: Iterable[int]) -> tuple[Text, ...]:
        """Strangers come last, as a place in the roster's order would hint at who they are."""
        return tuple(sorted(self.all(players), key=lambda name: name == MYSTERY))

    def where(self, area: int) -> Text:
        """An area that the viewer does not know is only a direction."""
        viewer, there = self._viewer, self._areas[area]
        if viewer is None or area in viewer.known:
            return verbatim(there.name)
        way = _direction(self._areas[viewer.area], there)
        return msg("an unexplored area ({direction})", direction=way)


def _direction(area: Area, there: Area) -> Text:
    """With north at the top of the map."""
    compass = (
        (msg("north-west"), msg("north"), msg("north-east")),
        (msg("west"), msg("nearby"), msg("east")),
        (msg("south-west"), msg("south"), msg("south-east")),
    )
    dx, dy = there.x - area.x, there.y - area.y
    return compass[(dy > 0) - (dy < 0) + 1][(dx > 0) - (dx < 0) + 1]
