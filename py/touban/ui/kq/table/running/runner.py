"""The Run button: playing orders a step at a time, and the decisions at which that stops."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from msgspec import json
from msgspec.structs import replace

from touban.dice.progress import AskedRoll, look_ahead
from touban.dice.rolls import Roll
from touban.errors import RuleError, StaleError
from touban.kq.game.commands.gm import SetUnderway
from touban.kq.game.commands.players import Command, OtherAction
from touban.kq.game.draft import Draft
from touban.kq.game.events import Event
from touban.kq.game.gm.ending import verdict
from touban.kq.game.running.binding import Binding
from touban.kq.game.running.plays import OrderPlay, Stop
from touban.kq.game.running.run import Leeway, upcoming
from touban.text import Text, msg, msg_n
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept
from touban.ui.dispatch.dispatcher import DiceNeededError, Request
from touban.ui.forms.form import Form
from touban.ui.kq.table.action import ActionPanel, Asked
from touban.ui.kq.table.table import SavedGame, TablePart

_JOB = "run-orders"
_SHOWN_EVENTS, _KEPT_EVENTS = 6, 20
_STEPS_A_REDRAW = 25


class Audience(Protocol):
    """The players who can decide for themselves, on pages of their own."""

    def present(self) -> frozenset[int]: ...

    def stepped(self) -> None:
        """Called after each step."""

    def stopped(self) -> None:
        """Called when Run can go no further."""


class Runner(TablePart):
    """Once Run is pressed, it goes on after each decision, until the orders or the round end.

    `turn_to` shows a player, or with 0 whatever is to be done next.
    """

    audience: Audience
    _running_in: Kept[int] = 0  # A round
    _leeway: Kept[Leeway] = Leeway()
    _halfway: Kept[str] = ""  # A request with the totals so far, which waits for a choice
    # The revision that the latest press left, and the last of its events
    _left: Kept[int] = -1
    _events: Kept[tuple[Event, ...]] = ()

    def __init__(
        self, table: SavedGame, action: ActionPanel, turn_to: Callable[[int], None]
    ) -> None:
        super().__init__(table)
        self._action, self._turn_to = action, turn_to
        self._found = Latest[OrderPlay | Stop | None]()
        self._steps = 0  # Of the latest press, to undo

    @property
    def leeway(self) -> Leeway:
        return replace(self._leeway if self.running else Leeway(), asked=self.audience.present())

    @property
    def upcoming(self) -> OrderPlay | Stop | None:
        inputs = (self._table.game, self.leeway)
        return self._found.of(inputs, lambda: upcoming(*inputs))

    @property
    def stop(self) -> Stop | None:
        found = self.upcoming
        return found if isinstance(found, Stop) and not self.busy and not self.question else None

    @property
    def busy(self) -> bool:
        return _JOB in self.app.jobs

    @property
    def put_off(self) -> tuple[int, ...]:
        """Those whose decisions the GM has left for later."""
        waiting = self._leeway.waiting if self.running else ()
        return tuple(each.id for each in self._table.game.players if each.id in waiting)

    @property
    def latest(self) -> list[Event]:
        restated = self.stop.restates if self.stop else ()
        events = [each for each in self._events if each.text.id not in restated]
        return events[-_SHOWN_EVENTS:] if self._as_left else []

    @property
    def question(self) -> tuple[Request[Command], Roll, tuple[AskedRoll, ...]] | None:
        """The step that waits halfway, its choice, and the dice that led there."""
        dispatcher = self._table.dispatcher
        request = dispatcher.read(self._halfway) if self._halfway else None
        if request is None or request.revision != dispatcher.revision:
            return None
        totals = iter(request.totals)
        ahead = look_ahead(dispatcher.preview(request.commands), lambda _: next(totals, None))
        choice = ahead.waiting
        return (request, choice, ahead.steps[: len(request.totals)]) if choice else None

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Make a change that is no part of the play, without ending the run or losing its dice."""
        dispatcher = self._table.dispatcher
        before, question = dispatcher.revision, self.question
        yield
        if dispatcher.revision == before:
            return
        if self._left == before:
            # Undo goes no further back than what somebody else sent or was sent.
            self._left, self._steps = dispatcher.revision, 0
        if question:
            request = replace(question[0], revision=dispatcher.revision)
            self._halfway = json.encode(request).decode()
            if (now := self.question) is None or now[1:] != question[1:]:
                self._halfway = ""

    def take_from(self, player: int, answer: OrderPlay | int | None) -> None:
        """Go on with what a player has sent: a play, the number of a choice, or new orders.

        The answer is applied before this returns, and the GM is left where they are.
        """
        self._leeway = replace(self._leeway, waiting=self._leeway.waiting - {player})
        self._begin_press()
        standing = verdict(self._table.game)
        if isinstance(answer, OrderPlay):
            self._attempt(self._table.dispatcher.request(answer.title, *answer.commands))
        elif answer and (question := self.question):
            self._attempt(replace(question[0], totals=(*question[0].totals, answer)))
        self.app.jobs[_JOB] = self._play(None, standing)

    def on_run(self, _form: Form) -> None:
        self._running_in, self._leeway = self._table.game.round, Leeway()
        self._go()

    def on_pause(self, _form: Form) -> None:
        self.app.jobs.pop(_JOB, None)
        self._running_in = 0

    def on_step(self, form: Form) -> None:
        """Open the next step alone, so that its dice can be typed and its outcome seen first."""
        found = self.upcoming
        if not isinstance(found, OrderPlay):
            raise StaleError
        self.on_pause(form)
        # A GM who steps through chooses when to send each report.
        shown = (e for e in found.commands if not (isinstance(e, SetUnderway) and e.underway))
        self._action.propose(found.title, *shown)

    def on_decide(self, form: Form) -> None:
        stop = self._stop_of(form)
        play = (stop.options | stop.others).get(form.text())
        if play is None:
            raise StaleError
        self._go(self._table.dispatcher.request(play.title, *play.commands))

    def on_answer(self, form: Form) -> None:
        if (question := self.question) is None:
            raise StaleError
        request, roll, _ = question
        taken = form.whole("value", roll.label, 1, len(roll.options))
        self._go(replace(request, totals=(*request.totals, taken)))

    def on_play_out(self, form: Form) -> None:
        fight = self._table.game.fight_of(self._stop_of(form).player)
        if not self.running:
            self._leeway = Leeway()
        self._leeway = replace(self._leeway, unattended=frozenset(fight.players if fight else ()))
        self._go()

    def on_put_off(self, form: Form) -> None:
        waiting = frozenset((*self.put_off, self._stop_of(form).player))
        self._running_in, self._leeway = self._table.game.round, Leeway(waiting)
        self._go()

    def on_edit(self, form: Form) -> None:
        """Open a step's command in its form, filled in as far as the step goes."""
        game, player = self._table.game, self._table.named(form)
        order = game.order_of(player.id)
        step = next((e for e in order.steps if str(e.id) == form.text()), None) if order else None
        if step is None:
            raise StaleError
        binding = Binding(Draft(game), player, step)
        with suppress(RuleError):
            binding.ready()
        values = {"text": step.detail} | binding.values
        entries = {name: _entries(value) for name, value in values.items()}
        name = (binding.command or OtherAction).__name__
        self._turn_to(player.id)
        self._action.begin(Asked(name, player.id, dict(entries), step=step.id))

    def on_undo(self, _form: Form) -> None:
        """Take back all that the latest press played."""
        if not self._as_left:
            raise StaleError
        for _ in range(self._steps):
            self._table.document.undo()

    @property
    def running(self) -> bool:
        return self._running_in == self._table.game.round

    @property
    def _as_left(self) -> bool:
        """Whether nothing has changed the game since the latest press."""
        return self._left == self._table.dispatcher.revision

    def _begin_press(self) -> None:
        self._steps, self._events, self._left = 0, (), self._table.dispatcher.revision

    def _stop_of(self, form: Form) -> Stop:
        stop = self.stop
        if stop is None or str(stop.player) != form.text("who"):
            raise StaleError
        return stop

    def _go(self, first: Request[Command] | None = None) -> None:
        self._action.make_way()
        self._begin_press()
        self.app.jobs[_JOB] = self._lead(first)

    def _lead(self, first: Request[Command] | None) -> Iterator[bool]:
        """Play, and then turn the GM to what is next."""
        yield from self._play(first, verdict(self._table.game))
        found = self.upcoming
        self._turn_to(found.player if isinstance(found, Stop) else 0)
        if self._steps:
            played = msg_n("Played {n} step.", "Played {n} steps.", self._steps)
            self.app.tell(played, msg("Undo"), "runner.undo")

    def _play(self, request: Request[Command] | None, standing: Text | None) -> Iterator[bool]:
        """Play a step in each slice. Any other change to the game meanwhile ends the run."""
        table = self._table
        while self._as_left and verdict(table.game) == standing:
            if request is None:
                found = None if self.question else self._next()
                if not isinstance(found, OrderPlay):
                    break
                request = table.dispatcher.request(found.title, *found.commands)
            self._attempt(request)
            request = None
            yield self._steps % _STEPS_A_REDRAW == 0
        if not self.question:
            self._leeway = replace(self._leeway, unattended=frozenset())
        self.audience.stopped()

    def _next(self) -> OrderPlay | Stop | None:
        game, unattended = self._table.game, self._leeway.unattended
        players = (each for each in game.players if each.id in unattended)
        if any(each.quarry or game.fight_of(each.id) for each in players):
            return upcoming(game, replace(self._leeway, asked=self.audience.present()))
        self._leeway = replace(self._leeway, unattended=frozenset())
        return self.upcoming if self.running else None

    def _attempt(self, request: Request[Command]) -> None:
        """Apply a request on the page's dice, or keep those dice if they lead to a choice."""
        totals = list(request.totals)

        def dice(roll: Roll) -> int:
            if roll.options:
                raise DiceNeededError
            totals.append(self.app.dice(roll))
            return totals[-1]

        try:
            outcome = self._table.dispatcher.dispatch(request, dice)
        except DiceNeededError:
            self._halfway = json.encode(replace(request, totals=tuple(totals))).decode()
        else:
            self._halfway, self._left = "", self._table.dispatcher.revision
            self._steps += 1
            self._events = (*self._events, *outcome.events)[-_KEPT_EVENTS:]
            with self.aside():
                self.audience.stepped()


def _entries(value: object) -> tuple[str, ...]:
    """Write a field's value as its form would hold it."""
    values = value if isinstance(value, list | tuple) else (value,)
    return tuple(str(each) for each in values if each is not False)
