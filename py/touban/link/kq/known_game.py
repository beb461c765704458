"""All that one player may know of a game, for a carrier that has room for the whole of it."""

from collections.abc import Iterable

from msgspec import Struct

from touban.kq.game.events import Event
from touban.kq.game.knowledge.reports import Report, latest_reports, sheet_for
from touban.kq.game.state import Game
from touban.kq.sheet import Sheet


class KnownGame(Struct, frozen=True):
    """A player's view, and their reports of the last few rounds, oldest first."""

    view: Sheet
    reports: tuple[Report, ...]


def outlook(game: Game, player: int, events: Iterable[Event]) -> KnownGame:
    """Build a player's outlook from the events of the last `RECENT_ROUNDS` rounds."""
    return KnownGame(sheet_for(game, player), latest_reports(game, player, events))
