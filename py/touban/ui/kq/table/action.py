"""The command being declared: its form, its dice and its preview."""

from collections.abc import Callable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from touban.errors import InputError, RuleError
from touban.kq.game.commands.gm import EndRound
from touban.kq.game.commands.players import Command
from touban.kq.game.forms import Field, fields, read_command
from touban.kq.game.perform import label
from touban.kq.game.registry import ROWS
from touban.text import Text
from touban.ui.core.screen import Part
from touban.ui.dispatch.dispatcher import Request
from touban.ui.forms.form import Form
from touban.ui.kq.table.dice import DiscreetResolver
from touban.ui.kq.table.table import Result, Table

_FIRST_CONTROL = "#command :is([type=text], textarea), #panel :is([data-waiting], #apply)"


class Asked(Struct, frozen=True):
    """A command's form. `fixed` holds what was settled outside it, such as a place on the map."""

    name: str
    subject: int
    entries: dict[str, Sequence[str]] = {}
    fixed: dict[str, object] = {}


class Declared(Struct, frozen=True):
    """With no commands, `lack` says what the form still needs."""

    title: Text
    commands: tuple[Command, ...] = ()
    fields: Sequence[Field] = ()
    lack: Text | None = None


class Action(Part):
    def __init__(self, table: Table, after: Callable[[Command], None]) -> None:
        super().__init__(table.app)
        self.resolver = DiscreetResolver(self.app, table.dispatcher, self._applied, self._request)
        self.advanced = False
        self._table, self._after = table, after
        self._open: Asked | Declared | None = None
        self._read: tuple[object, Declared | None] = (None, None)

    @property
    def declared(self) -> Declared | None:
        if not isinstance(self._open, Asked):
            return self._open
        inputs = (self._table.game, self._open)
        if inputs != self._read[0]:
            self._read = inputs, self._declare(self._open)
        return self._read[1]

    @property
    def ending(self) -> EndRound | None:
        declared = self.declared
        command = declared.commands[0] if declared and declared.commands else None
        return command if isinstance(command, EndRound) else None

    @property
    def shown_fields(self) -> list[Field]:
        listed = self.declared.fields if self.declared else ()
        return [field for field in listed if self.advanced or not field.advanced]

    def begin(self, what: Asked | Declared) -> None:
        self._open, self.advanced = what, False
        self.resolver.clear()
        # A held or repeated key must not end the round.
        self.app.host.focus("#panel" if self.ending else _FIRST_CONTROL)

    def close(self) -> None:
        self._open = None

    def choose(self, name: str, value: str) -> bool:
        """Set a field from outside the form, if it offers that choice."""
        for field in self.shown_fields:
            if field.name == name and any(choice.value == value for choice in field.choices):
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
        if self.advanced and isinstance(self._open, Asked):
            overrules = {field.name for field in self.shown_fields if field.advanced}
            kept = {name: v for name, v in self._open.entries.items() if name not in overrules}
            self._open = replace(self._open, entries=kept)
        self.advanced = not self.advanced

    def on_cancel(self, _form: Form) -> None:
        self.close()
        self.app.host.focus("#panel")

    def _enter(self, entries: dict[str, Sequence[str]]) -> None:
        if isinstance(self._open, Asked):
            self._open = replace(self._open, entries=self._open.entries | entries)

    def _declare(self, asked: Asked) -> Declared | None:
        game, title = self._table.game, ROWS[asked.name].label
        subjects = [0, *(each.id for each in game.players), *(each.id for each in game.areas)]
        if asked.subject not in subjects:
            return None
        listed = fields(game, asked.name, asked.subject, asked.entries)
        try:
            command = read_command(game, asked.name, asked.subject, asked.entries)
        except (InputError, RuleError) as error:
            return Declared(title, (), listed, error.reason)
        return Declared(label(game, command), (replace(command, **asked.fixed),), listed)

    def _request(self) -> Request[Command] | None:
        declared = self.declared
        if declared is None or not declared.commands:
            return None
        return self._table.dispatcher.request(declared.title, *declared.commands)

    def _applied(self, request: Request[Command], _result: Result) -> None:
        self.close()
        self.app.host.focus("#panel")
        self._after(request.commands[-1])
