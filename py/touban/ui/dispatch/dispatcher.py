"""The one door through which a screen changes a save."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct, json

from touban.dice.rolls import Event, Outcome, Procedure, Roll, Source, State, run
from touban.errors import RuleError, StaleError, ToubanError
from touban.progress import Progress
from touban.text import Text, msg

Command = TypeVar("Command")
Logged = TypeVar("Logged", contravariant=True)


class Save(Protocol[State, Logged]):
    """What a dispatcher needs of a `Document`."""

    @property
    def value(self) -> State: ...

    @property
    def revision(self) -> int: ...

    def commit(self, value: State, label: Text, events: Sequence[Logged] = ()) -> None: ...


class Engine(Struct, Generic[State, Command, Event], frozen=True):
    """The rules of one kind of save.

    `commands` is the union of the tagged structs that `perform` takes. `log` gives the lines to
    store for a step, from its title and its events.
    """

    commands: Any
    perform: Callable[[State, Command], Procedure[Outcome[State, Event]]]
    log: Callable[[Text, tuple[Event, ...]], Sequence[Event]] = lambda _title, events: events


class Request(Struct, Generic[Command], frozen=True):
    """Commands to apply as one step, to one revision, with dice totals in the order asked."""

    revision: int
    title: Text
    commands: tuple[Command, ...]
    totals: tuple[int, ...] = ()


class DiceNeededError(RuleError):
    def __init__(self) -> None:
        super().__init__(msg("Enter or roll every total first."))


def _no_dice(_roll: Roll) -> int:
    raise DiceNeededError


class Dispatcher(Generic[State, Command, Event]):
    def __init__(self, save: Save[State, Event], engine: Engine[State, Command, Event]) -> None:
        self._save = save
        self._engine = engine
        self._rehearsed: tuple[State, tuple[Command, ...], Outcome[State, Event]] | None = None

    @property
    def state(self) -> State:
        return self._save.value

    @property
    def revision(self) -> int:
        return self._save.revision

    def request(self, title: Text, *commands: Command) -> Request[Command]:
        """Make a request against the save as it is now."""
        return Request(self.revision, title, commands)

    def read(self, text: str) -> Request[Command]:
        """Decode a request from its JSON."""
        shape: Any = Request
        request: Request[Command] = json.decode(text, type=shape[self._engine.commands])
        return request

    def rehearse(self, commands: Sequence[Command], dice: Source = _no_dice) -> Progress[None]:
        """Perform many commands with pauses, so that `preview` and `dispatch` need not.

        What `dice` rolls stands, and is not asked for again. It stops at a command that is
        refused or lacks dice, which is left for them.
        """
        start, done = self.state, 0
        state, events = start, list[Event]()
        with suppress(ToubanError):
            for command in commands:
                outcome = run(self._engine.perform(state, command), dice)
                state, done = outcome.state, done + 1
                events += outcome.events
                yield done / len(commands)
        self._rehearsed = start, tuple(commands[:done]), Outcome(state, tuple(events))

    def preview(self, commands: Iterable[Command]) -> Procedure[Outcome[State, Event]]:
        """Perform commands one after another, and keep nothing."""
        state, events, commands = self.state, list[Event](), tuple(commands)
        if self._rehearsed:
            start, done, known = self._rehearsed
            if start is state and commands[: len(done)] == done:
                state, events, commands = known.state, list(known.events), commands[len(done) :]
        for command in commands:
            outcome = yield from self._engine.perform(state, command)
            state = outcome.state
            events += outcome.events
        return Outcome(state, tuple(events))

    def dispatch(self, request: Request[Command], dice: Source = _no_dice) -> Outcome[State, Event]:
        """Apply a request as one stored change and one step to undo, or refuse all of it.

        `dice` rolls whatever the request has no total for.
        """
        if request.revision != self.revision:
            raise StaleError
        totals = list(reversed(request.totals))
        outcome = run(
            self.preview(request.commands), lambda roll: totals.pop() if totals else dice(roll)
        )
        title = request.title
        self._save.commit(outcome.state, title, self._engine.log(title, outcome.events))
        return outcome

    def do(self, title: Text, *commands: Command, dice: Source = _no_dice) -> Outcome[State, Event]:
        """Apply commands to the save as it is now."""
        return self.dispatch(self.request(title, *commands), dice)
