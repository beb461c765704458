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
from touban.kq.steps import OrderStep
from touban.text import Text
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept
from touban.ui.dispatch.dispatcher import Request
from touban.ui.dispatch.resolver import Entered
from touban.ui.forms.form import Form
from touban.ui.kq.asking.forms import Prompt, fields, read_command
from touban.ui.kq.dice import DiscreetResolver
from touban.ui.kq.table.table import GameOutcome, SavedGame, TablePart

_FIRST_CONTROL = "#command :is([type=text], textarea), #panel :is([data-waiting], #apply)"

# A panel of the console, and the player or area that it shows, if any.
PanelView: TypeAlias = tuple[str, int]


class Asked(Struct, frozen=True):
    """A command's form. `fixed` holds what was settled outside it, such as a place on the map.

    It stands for a `step` of its subject's orders, if that is given. It is `fresh` until the GM
    changes something in it.
    """

    name: str
    subject: int
    entries: dict[str, Sequence[str]] = {}
    fixed: dict[str, int] = {}
    step: int = 0
    fresh: bool = False


class Begun(Struct, frozen=True):
    """An open command with its dice, as the attributes of `ActionPanel` hold it."""

    asked: Asked | None = None
    proposed: str = ""
    round: int = 0
    home: PanelView = ("", 0)
    steps: tuple[OrderStep, ...] = ()
    advanced: bool = False
    entered: Entered | None = None


class OpenCommand(Struct, frozen=True):
    """With no commands, `lack` says what the form still needs."""

    title: Text
    commands: tuple[Command, ...] = ()
    fields: Sequence[Prompt] = ()
    lack: Text | None = None


class ActionPanel(TablePart):
    """One command is open at a time, where the GM began it.

    It waits there while they look elsewhere, and is shelved with its dice while they see to
    another. It ends with its subject, its step or its round.
    """

    advanced: Kept[bool] = False
    _asked: Kept[Asked | None] = None
    _proposed: Kept[str] = ""  # A request, for commands that have no form
    _round: Kept[int] = 0
    home: Kept[PanelView] = ("", 0)
    _steps: Kept[tuple[OrderStep, ...]] = ()  # Of the orders, which it would play
    _shelved: Kept[tuple[Begun, ...]] = ()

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
        return self.unfinished if self.unfinished and self.home == self._place() else None

    @property
    def unfinished(self) -> OpenCommand | None:
        while self._asked or self._proposed:
            inputs = (self._table.game, self._asked, self._proposed, self._round, self._steps)
            if found := self._read.of(inputs, self._declare):
                return found
            self.close()
        return None

    @property
    def ending(self) -> EndRound | None:
        return _end_of(self.declared)

    @property
    def shown_fields(self) -> list[Prompt]:
        listed = self.declared.fields if self.declared else ()
        return [field for field in listed if self.advanced or not field.advanced]

    def begin(self, asked: Asked) -> None:
        """Open a command's form. What it must choose stays as first shown, whatever happens."""
        listed = fields(self._table.game, asked.name, asked.subject, asked.entries)
        chosen = {each.name: each.value for each in listed if each.needed and each.choices}
        self._open(replace(asked, entries=chosen | asked.entries, fresh=True), "", _marks(asked))

    def propose(self, title: Text, *commands: Command) -> None:
        """Open the preview of commands that need no form."""
        request = self._table.dispatcher.request(title, *commands)
        # A preview gives way to the next in its place, as when a paste is corrected.
        alike = isinstance(commands[0], EndRound) == bool(self.ending)
        if self.declared and self._proposed and alike:
            self.close()
        self._open(None, json.encode(request).decode(), commands)

    def close(self) -> None:
        """End the open command, and take the latest shelved one back."""
        self._take_up(self._shelved[-1] if self._shelved else Begun())
        self._shelved = self._shelved[:-1]

    def make_way(self) -> None:
        """End whatever covers the screen, or is open with nothing entered."""
        while self.declared or self._idle:
            self.close()

    def choose(self, name: str, value: str) -> bool:
        """Set a field from outside the form, if it offers that choice."""
        for field in self.shown_fields:
            if field.name == name and value in field.choices:
                self._enter({name: (value,)})
                return True
        return False

    def on_change(self, form: Form) -> None:
        """Note only what was changed, so that the other boxes go on following the game."""
        sent = ((field, tuple(form.all(field.name))) for field in self.shown_fields)
        self._enter({field.name: value for field, value in sent if value != field.value})

    def drop_strays(self) -> None:
        present = {each.id for each in self._table.game.players}
        self.resolver.drop_strays(present, (each.entered for each in self._shelved))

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

    @property
    def _idle(self) -> bool:
        """Whether the open command would be no work to begin again."""
        bare = self._asked.fresh if self._asked else _end_of(self.unfinished) is not None
        return bare and not self.resolver.entered.totals

    def _open(self, asked: Asked | None, proposed: str, commands: Sequence[Command]) -> None:
        if self.unfinished and not self._idle:
            held = self._asked, self._proposed, self._round, self.home, self._steps, self.advanced
            self._shelved += (Begun(*held, self.resolver.entered),)
        day = self._table.game.round
        self._take_up(Begun(asked, proposed, day, self._place(), self._due(commands)))
        # A held or repeated key must not end the round.
        self.app.host.focus("#panel" if self.ending else _FIRST_CONTROL)

    def _take_up(self, begun: Begun) -> None:
        self._asked, self._proposed, self._round = begun.asked, begun.proposed, begun.round
        self.home, self._steps, self.advanced = begun.home, begun.steps, begun.advanced
        self.resolver.clear()
        self.resolver.entered = begun.entered or self.resolver.entered

    def _enter(self, entries: dict[str, Sequence[str]]) -> None:
        if self._asked:
            self._asked = replace(self._asked, entries=self._asked.entries | entries, fresh=False)

    def _due(self, commands: Sequence[Command]) -> tuple[OrderStep, ...]:
        """List the steps that some commands would mark, as far as they are still to be played."""
        return tuple(
            step
            for mark in commands
            if isinstance(mark, MarkStep) and (order := self._table.game.order_of(mark.player))
            for step in order.open_steps
            if step.id == mark.step
        )

    def _declare(self) -> OpenCommand | None:
        if self._asked:
            found, commands = self._filled_in(self._asked), _marks(self._asked)
        else:
            request = self._table.dispatcher.read(self._proposed)
            found, commands = OpenCommand(request.title, request.commands), request.commands
        unplayed = set(self._steps) <= set(self._due(commands))
        return found if unplayed and self._round == self._table.game.round else None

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
        commands = (replace(command, **asked.fixed), *_marks(asked))
        return OpenCommand(label(game, command), commands, listed)

    def _request(self) -> Request[Command] | None:
        declared = self.unfinished
        if declared is None or not declared.commands:
            return None
        self._before = self._table.game
        return self._table.dispatcher.request(declared.title, *declared.commands)

    def _applied(self, request: Request[Command], _result: GameOutcome) -> None:
        self.close()
        self.app.host.focus("#panel")
        deeds = [each for each in request.commands if not isinstance(each, MarkStep)]
        self._after((deeds or request.commands)[-1], self._before)


def _end_of(opened: OpenCommand | None) -> EndRound | None:
    command = opened.commands[0] if opened and opened.commands else None
    return command if isinstance(command, EndRound) else None


def _marks(asked: Asked) -> tuple[Command, ...]:
    return (MarkStep(asked.subject, asked.step),) if asked.step else ()
