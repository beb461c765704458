"""Gathers a command's dice totals, rolled here, typed or pasted, and previews what follows."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Generic

from msgspec import Struct, json
from msgspec.structs import replace

from touban.dice.progress import AskedRoll, PartialRun, look_ahead
from touban.dice.rolls import Event, Outcome, Roll, State, run
from touban.errors import InputError, RuleError
from touban.macros.card import Card
from touban.macros.chat import Chat, Found
from touban.text import Text, msg
from touban.ui.core.app import App
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept, Part
from touban.ui.dispatch.dispatcher import Command, DiceNeededError, Dispatcher, Request
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.link.tabletop.messages import ChatMessage

_REMEMBERED_PASTES = 200
_MANY_TOTALS = 200
_LARGEST_TOTAL = 10**9


class Entered(Struct, frozen=True):
    """The totals entered for a command. Each counts only for its roller and its dice.

    `marks` are those of the pasted cards that gave one, which are spent even if it is not needed.
    """

    totals: dict[str, int] = {}
    marks: set[str] = set()


class Resolver(Part, Generic[State, Command, Event]):
    """Resolves the request that `declared` gives, or else the one that was `start`ed.

    `after` is told of each request that it applies.
    """

    entered: Kept[Entered]
    found: Kept[dict[str, Found]]
    _started: Kept[str] = ""

    def __init__(
        self,
        app: App,
        dispatcher: Dispatcher[State, Command, Event],
        after: Callable[[Request[Command], Outcome[State, Event]], object],
        declared: Callable[[], Request[Command] | None] = lambda: None,
    ) -> None:
        super().__init__(app)
        self.dispatcher = dispatcher
        self.clear()
        self._after, self._declared = after, declared
        self._rollers: set[int] | None = None
        self._progress = Latest[PartialRun[Outcome[State, Event]]]()

    @property
    def request(self) -> Request[Command] | None:
        """What is being resolved. Any other change to the save calls off one that was started."""
        request = self.dispatcher.read(self._started) if self._started else self._declared()
        if request and request.revision != self.dispatcher.revision:
            self.call_off()
            return self._declared()
        return request

    def start(self, title: Text, *commands: Command) -> None:
        """Apply commands at once, unless they need dice: then ask for those."""
        request = self.dispatcher.request(title, *commands)
        try:
            outcome = self.dispatcher.dispatch(request)
        except DiceNeededError:
            text = json.encode(request).decode()
            if text != self._started:
                self.clear()
            self._started = text
            self.app.host.focus("#roll-rest, .resolver [data-waiting]")
        else:
            self._after(request, outcome)

    def call_off(self) -> None:
        self._started = ""
        self.clear()

    def clear(self) -> None:
        self.entered, self.found, self._heard = Entered(), {}, ""

    def drop_strays(self, rollers: set[int], shelved: Iterable[Entered | None]) -> None:
        """Forget the totals of all but some rollers. After an undo, a newcomer may get their id."""
        if rollers != self._rollers:
            self._rollers = rollers
            for entered in filter(None, (self.entered, *shelved)):
                for slot in list(entered.totals):
                    if isinstance(who := json.decode(slot)[1], int) and who not in rollers:
                        del entered.totals[slot]

    def progress(self) -> PartialRun[Outcome[State, Event]]:
        request = self.request
        if request is None:
            return PartialRun(())
        inputs = (self.dispatcher.state, request, dict(self.entered.totals))
        return self._progress.of(
            inputs, lambda: look_ahead(self.dispatcher.preview(request.commands), self._known)
        )

    def shown(self) -> tuple[AskedRoll, ...]:
        return self.progress().steps

    def is_gms(self, roll: Roll) -> bool:
        """A GM's screen says which dice are not the players' own."""
        return False

    @property
    def mixed(self) -> bool:
        """Whether both the GM and a player still have dice to roll."""
        return 0 < len(self._open_for_gm()) < len(self._open())

    @property
    def only_gms(self) -> bool:
        """Whether no player has dice left to roll."""
        return self._open_for_gm() == self._open()

    def cards(self) -> list[tuple[Text | str, Card]]:
        """For each roller, one macro with all that they may still have to roll."""
        request = self.request
        rolls: dict[tuple[int, Text | str], list[Roll]] = {}
        for step in self.shown():
            if step.total is None and not step.roll.options:
                rolls.setdefault((step.roll.who, step.roll.roller), []).append(step.roll)
        return [
            (own[0].roller, Card(request.title, tuple(own))) for own in rolls.values() if request
        ]

    def on_total(self, form: Form) -> None:
        roll = self._roll(form)
        # A refused total is typed again in the same box.
        self.app.host.focus(f'[id="total-{roll.key}"]')
        if form.text().strip():
            self._set(roll, form.whole("value", roll.label, -_LARGEST_TOTAL, _LARGEST_TOTAL))
        else:
            self.entered.totals.pop(self._slot(roll), None)
        self._focus_next()

    def on_roll(self, form: Form) -> None:
        roll = self._roll(form)
        self._set(roll, self.app.dice(roll))

    def on_roll_rest(self, _form: Form) -> None:
        def rolled(roll: Roll) -> int:
            if self._known(roll) is None:
                if roll.options:
                    raise DiceNeededError
                self._set(roll, self.app.dice(roll))
            return self.entered.totals[self._slot(roll)]

        if request := self.request:
            # Rolling stops at a choice, which is a person's to make.
            with suppress(DiceNeededError):
                run(self.dispatcher.preview(request.commands), rolled)
            self._focus_next()

    def on_roll_gms(self, _form: Form) -> None:
        while rolls := self._open_for_gm():
            for roll in rolls:
                self._set(roll, self.app.dice(roll))
        self._focus_next()

    def on_paste(self, form: Form) -> None:
        if not form.text().strip():
            return
        self.fill(Chat(form.text(), self.used_marks()).answers)
        if not self.found:
            raise InputError(msg("This chat holds no roll made with the macros for this action."))

    def hear_chat(self, messages: "Sequence[ChatMessage]") -> None:
        """Fill in the totals that a tabletop's chat has had since these dice were asked for."""
        from touban.link.tabletop.rolls import rolls_in, with_rolls

        if self.request and (rolls := rolls_in(messages)):
            self._heard = with_rolls(self._heard, rolls)
            self.fill(Chat(self._heard, self.used_marks()).answers)

    def fill(self, find: Callable[[Sequence[Roll]], dict[str, Found]]) -> None:
        """Take the totals that `find` gives for the rolls, except those with a warning."""
        self.found.clear()
        asked: set[Roll] = set()
        # A pasted total can open rolls that were not foreseen, so read again until none does.
        while not asked.issuperset(
            rolls := [step.roll for step in self.progress().steps if not step.roll.options]
        ):
            asked.update(rolls)
            self.found.update(find(rolls))
            for roll in rolls:
                found = self.found.get(roll.key)
                if found and not found.warnings:
                    self._take(roll, found)
        if self.found:
            self._focus_next()

    def on_use_found(self, form: Form) -> None:
        roll = self._roll(form)
        self._take(roll, self.found[roll.key])

    def on_clear(self, _form: Form) -> None:
        self.clear()

    def on_cancel(self, _form: Form) -> None:
        self.call_off()

    def on_apply(self, _form: Form) -> None:
        request, progress = self.request, self.progress()
        if request is None or progress.result is None:
            raise RuleError(progress.refusal or msg("Enter or roll every total first."))
        marks = sorted(self.entered.marks)
        totals = tuple(step.total for step in progress.steps if step.total is not None)
        request = replace(request, totals=totals)
        outcome = self.dispatcher.dispatch(request)
        self.app.spent_frame = len(totals) > _MANY_TOTALS
        self.call_off()
        self._after(request, outcome)
        if marks:
            remembered = (self.used_marks() + marks)[-_REMEMBERED_PASTES:]
            self.app.library.set_preference("pasted-rolls", "\n".join(remembered))

    def _open(self) -> list[Roll]:
        steps = self.progress().steps
        return [step.roll for step in steps if step.total is None and not step.roll.options]

    def _open_for_gm(self) -> list[Roll]:
        return list(filter(self.is_gms, self._open()))

    def used_marks(self) -> list[str]:
        """List the marks of the pasted cards that were applied."""
        return (self.app.library.preference("pasted-rolls") or "").splitlines()

    def _slot(self, roll: Roll) -> str:
        """Name the place of a roll's total. One that was kept under its roller's name is moved."""
        slot, named = (
            json.encode((roll.key, roller, roll.dice)).decode()
            for roller in (roll.who or roll.roller, roll.roller)
        )
        if slot != named and named in (totals := self.entered.totals):
            totals[slot] = totals.pop(named)
        return slot

    def _known(self, roll: Roll) -> int | None:
        return self.entered.totals.get(self._slot(roll))

    def _set(self, roll: Roll, total: int) -> None:
        self.entered.totals[self._slot(roll)] = roll.check(total)

    def _take(self, roll: Roll, found: Found) -> None:
        self._set(roll, found.total)
        self.entered.marks.add(found.mark)

    def _roll(self, form: Form) -> Roll:
        for step in self.progress().steps:
            if step.roll.key == form.text("key"):
                return step.roll
        raise RuleError(msg("That roll is no longer needed."))

    def _focus_next(self) -> None:
        waiting = self.progress().waiting
        self.app.host.focus(".resolver [data-waiting]" if waiting else ".resolver [data-apply]")
