"""The command being declared: its form, its dice and its preview."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from msgspec import Struct, json
from msgspec.structs import replace

from touban.errors import InputError, RuleError
from touban.kq.game.commands.gm import EndRound, MarkStep
from touban.kq.game.commands.players import Command
from touban.kq.game.perform import label
from touban.kq.game.registry import ROWS
from touban.kq.game.state import Game
from touban.text import Text
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept
from touban.ui.dispatch.dispatcher import Request
from touban.ui.forms.form import Form
from touban.ui.kq.asking.forms import Prompt, fields, read_command
from touban.ui.kq.dice import DiscreetResolver
from touban.ui.kq.table.table import GameOutcome, SavedGame, TablePart

_FIRST_CONTROL = "#command :is([type=text], textarea), #panel :is([data-waiting], #apply)"

# A panel of the console, and the player whom it shows, if any.
PanelView: TypeAlias = tuple[str, int]


class Asked(Struct, frozen=True):
    """A command's form. `fixed` holds what was settled outside it, such as a place on the map.

    It stands for a `step` of its subject's orders, if that is given.
    """

    name: str
    subject: int
    entries: dict[str, Sequence[str]] = {}
    fixed: dict[str, int] = {}
    step: int = 0


class OpenCommand(Struct, frozen=True):
    """With no commands, `lack` says what the form still needs."""

    title: Text
    commands: tuple[Command, ...] = ()
    fields: Sequence[Prompt] = ()
    lack: Text | None = None


class ActionPanel(TablePart):
    """One command is open at a time, where the GM began it.

    It waits there while they look elsewhere, and ends with its subject or its round.
    """

    advanced: Kept[bool] = False
    _asked: Kept[Asked | None] = None
    _proposed: Kept[str] = ""  # A request, for commands that have no form
    _round: Kept[int] = 0
    home: Kept[PanelView] = ("", 0)

    def __init__(
        self,
        table: SavedGame,
        place: Callable[[], PanelView],
        after: Callable[[Command, Game], None],
    ) -> None:
        super().__init__(table)
        self.resolver = DiscreetResolver(self.app, table.dispatcher, self._applied, self._request)
        self._place, self._after = place, after
        self._before = table.game  # As the open command found it
        self._read = Latest[OpenCommand | None]()

    @property
    def declared(self) -> OpenCommand | None:
        """The open command, if it belongs to what is on screen."""
        return self.unfinished if self.home == self._place() else None

    @property
    def unfinished(self) -> OpenCommand | None:
        inputs = (self._table.game, self._asked, self._proposed, self._round)
        declared = self._read.of(inputs, self._declare)
        if declared is None:
            self.close()
        return declared

    @property
    def ending(self) -> EndRound | None:
        declared = self.declared
        command = declared.commands[0] if declared and declared.commands else None
        return command if isinstance(command, EndRound) else None

    @property
    def shown_fields(self) -> list[Prompt]:
        listed = self.declared.fields if self.declared else ()
        return [field for field in listed if self.advanced or not field.advanced]

    def begin(self, asked: Asked) -> None:
        """Open a command's form."""
        self._open(asked, "")

    def propose(self, title: Text, *commands: Command) -> None:
        """Open the preview of commands that need no form."""
        self._open(None, json.encode(self._table.dispatcher.request(title, *commands)).decode())

    def close(self) -> None:
        self._asked, self._proposed, self.advanced = None, "", False
        self.resolver.clear()

    def choose(self, name: str, value: str) -> bool:
        """Set a field from outside the form, if it offers that choice."""
        for field in self.shown_fields:
            if field.name == name and value in field.choices:
                self._enter({name: (value,)})
                return True
        return False

    def on_change(self, form: Form) -> None:
        self._enter({field.name: form.all(field.name) for field in self.shown_fields})

    def on_submit(self, form: Form) -> None:
        """Enter applies what was already previewed, and otherwise leads to the dice."""
        self.on_change(form)
        if self.declared and self.declared.lack:
            raise InputError(self.declared.lack)
        if self.resolver.progress().steps:
            self.app.host.focus("#panel :is([data-waiting], #apply)")
        else:
            self.resolver.on_apply(form)

    def on_advanced(self, _form: Form) -> None:
        """Folding the overrules away clears them, so that none acts unseen."""
        if self.advanced and self._asked:
            overrules = {field.name for field in self.shown_fields if field.advanced}
            kept = {name: v for name, v in self._asked.entries.items() if name not in overrules}
            self._asked = replace(self._asked, entries=kept)
        self.advanced = not self.advanced

    def on_cancel(self, _form: Form) -> None:
        self.close()
        self.app.host.focus("#panel")

    def _open(self, asked: Asked | None, proposed: str) -> None:
        self.close()
        self._asked, self._proposed = asked, proposed
        self._round, self.home = self._table.game.round, self._place()
        # A held or repeated key must not end the round.
        self.app.host.focus("#panel" if self.ending else _FIRST_CONTROL)

    def _enter(self, entries: dict[str, Sequence[str]]) -> None:
        if self._asked:
            self._asked = replace(self._asked, entries=self._asked.entries | entries)

    def _declare(self) -> OpenCommand | None:
        if self._table.game.round != self._round:
            return None
        if self._proposed:
            request = self._table.dispatcher.read(self._proposed)
            return OpenCommand(request.title, request.commands)
        return self._filled_in(self._asked) if self._asked else None

    def _filled_in(self, asked: Asked) -> OpenCommand | None:
        game, title = self._table.game, ROWS[asked.name].label
        subjects = [0, *(each.id for each in game.players), *(each.id for each in game.areas)]
        if asked.subject not in subjects:
            return None
        listed = fields(game, asked.name, asked.subject, asked.entries)
        try:
            command = read_command(game, asked.name, asked.subject, asked.entries)
        except (InputError, RuleError) as error:
            return OpenCommand(title, (), listed, error.reason)
        marks = (MarkStep(asked.subject, asked.step),) if asked.step else ()
        return OpenCommand(label(game, command), (replace(command, **asked.fixed), *marks), listed)

    def _request(self) -> Request[Command] | None:
        declared = self.declared
        if declared is None or not declared.commands:
            return None
        self._before = self._table.game
        return self._table.dispatcher.request(declared.title, *declared.commands)

    def _applied(self, request: Request[Command], _result: GameOutcome) -> None:
        self.close()
        self.app.host.focus("#panel")
        deeds = [each for each in request.commands if not isinstance(each, MarkStep)]
        self._after((deeds or request.commands)[-1], self._before)
