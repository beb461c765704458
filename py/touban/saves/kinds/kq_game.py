"""A GM's whole KQ game, secrets included, with its log."""

from touban.kq.game.check import check_game
from touban.kq.game.events import Event
from touban.kq.game.state import Game
from touban.saves.kind import Kind
from touban.saves.kinds.migrations import KQ_MIGRATIONS

KIND: Kind[Game, Event] = Kind(
    "kq_game", Game, Event, lambda game: game.name, check_game, migrations=KQ_MIGRATIONS
)
