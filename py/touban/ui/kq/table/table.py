"""The saved game, the player in hand, and the one way in which the console changes the game."""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import ClassVar, TypeAlias, TypeVar

from touban.dice.rolls import Outcome
from touban.kq.game.commands.players import Command
from touban.kq.game.events import Event
from touban.kq.game.example import example_game
from touban.kq.game.perform import label, perform
from touban.kq.game.registry import ROWS
from touban.kq.game.state import Game, Player
from touban.saves.kinds.kq_game import KIND
from touban.saves.library import EXAMPLE_ID
from touban.text import Text, Translator, msg, translator
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Part
from touban.ui.dispatch.dispatcher import Dispatcher, Engine
from touban.ui.forms.form import Form

GameOutcome: TypeAlias = Outcome[Game, Event]
Work = TypeVar("Work")

ENGINE: Engine[Game, Command, Event] = Engine(
    reduce(or_, (row.command for row in ROWS.values())), perform
)


class SavedGame(Part):
    chosen: Kept[int]

    def __init__(self, app: App, game_id: str) -> None:
        super().__init__(app)
        example = (lambda: example_game(app.translate)) if game_id == EXAMPLE_ID else None
        self.document = app.library.open(KIND, game_id, example)
        self.dispatcher = Dispatcher(self.document, ENGINE)
        self.chosen = next((order.player for order in self.game.orders if not order.done), 0)

    @property
    def game(self) -> Game:
        return self.document.value

    @property
    def player(self) -> Player | None:
        """The chosen player, or the first if Undo has taken that one away."""
        players = self.game.players
        return next((each for each in players if each.id == self.chosen), next(iter(players), None))

    @property
    def translate(self) -> Translator:
        """Into the players' language, which need not be the GM's."""
        return translator(self.game.language or self.app.language)

    def named(self, form: Form) -> Player:
        return self.game.player(int(form.text("who")))

    def names(self, players: Iterable[int]) -> tuple[str, ...]:
        return tuple(self.game.player(each).name for each in players)

    def of_those_here(self, work: dict[int, Work]) -> dict[int, Work]:
        """Drop the work of players who have left, as after Undo a newcomer is given their id."""
        players = self.game.players if work else ()
        return {each.id: work[each.id] for each in players if each.id in work}

    def do(self, *commands: Command, title: Text | None = None) -> None:
        """Apply edits that need no preview, as one step to undo."""
        self.dispatcher.do(title or label(self.game, commands[0]), *commands, dice=self.app.dice)


class TablePart(Part):
    """A part of the console."""

    def __init__(self, table: SavedGame) -> None:
        super().__init__(table.app)
        self._table = table


class Paged(TablePart):
    """A part that shows one of several pages."""

    pages: ClassVar[dict[str, Text]]
    page: Kept[str]

    def on_page(self, form: Form) -> None:
        self.page = form.choice("value", msg("Page"), self.pages)
