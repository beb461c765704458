"""Gathers a command's dice totals, rolled here, typed or pasted, and previews what follows."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from msgspec import Struct

from touban.dice.pool import Dice
from touban.dice.progress import Progress, Step, look_ahead
from touban.dice.rolls import Procedure, Roll, run
from touban.errors import InputError, RuleError
from touban.macros.card import Card
from touban.macros.chat import Found, read_chat
from touban.text import Text, msg
from touban.ui.core.screen import Part
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.ui.core.app import App

T = TypeVar("T")

_REMEMBERED_PASTES = 200
_LARGEST_TOTAL = 10**9


class Plan(Struct, Generic[T], frozen=True):
    """The command being resolved. An equal plan is not run again."""

    title: Text
    perform: Callable[[Any, Any], Procedure[T]]
    state: object
    command: object

    def procedure(self) -> Procedure[T]:
        return self.perform(self.state, self.command)


class Resolver(Part, Generic[T]):
    """`plan` gives the command as now declared; `keep` is handed its result to apply."""

    def __init__(
        self, app: "App", plan: Callable[[], Plan[T] | None], keep: Callable[[Plan[T], T], None]
    ) -> None:
        super().__init__(app)
        self.plan = plan
        self.found: dict[str, Found] = {}
        self._keep = keep
        # A total counts only for the roller and the dice that it was entered for.
        self._totals: dict[tuple[str, Text | str, Dice], int] = {}
        self._last: tuple[object, Progress[T]] = (None, Progress(()))

    def clear(self) -> None:
        self._totals.clear()
        self.found.clear()

    def progress(self) -> Progress[T]:
        plan = self.plan()
        if plan is None:
            return Progress(())
        inputs = (plan, dict(self._totals))
        if inputs != self._last[0]:
            self._last = inputs, look_ahead(plan.procedure(), self._known)
        return self._last[1]

    def shown(self) -> tuple[Step, ...]:
        return self.progress().steps

    def is_gms(self, roll: Roll) -> bool:
        """A GM's screen says which dice are not the players' own."""
        return False

    @property
    def mixed(self) -> bool:
        """Whether both the GM and a player still have dice to roll."""
        return 0 < len(self._open_for_gm()) < len(self._open())

    def cards(self) -> list[tuple[Text | str, Card]]:
        """For each roller, one macro with all that they may still have to roll."""
        plan = self.plan()
        rolls: dict[Text | str, list[Roll]] = {}
        for step in self.shown():
            if step.total is None:
                rolls.setdefault(step.roll.roller, []).append(step.roll)
        return [(who, Card(plan.title, tuple(theirs))) for who, theirs in rolls.items() if plan]

    def on_total(self, form: Form) -> None:
        roll = self._roll(form)
        # A refused total is typed again in the same box.
        self.app.host.focus(f'[id="total-{roll.key}"]')
        if form.text().strip():
            self._set(roll, form.whole("value", roll.label, -_LARGEST_TOTAL, _LARGEST_TOTAL))
        else:
            self._totals.pop(_slot(roll), None)
        self._focus_next()

    def on_roll(self, form: Form) -> None:
        roll = self._roll(form)
        self._set(roll, self.app.dice(roll))

    def on_roll_rest(self, _form: Form) -> None:
        def rolled(roll: Roll) -> int:
            if self._known(roll) is None:
                self._set(roll, self.app.dice(roll))
            return self._totals[_slot(roll)]

        if plan := self.plan():
            run(plan.procedure(), rolled)
            self._focus_next()

    def on_roll_gms(self, _form: Form) -> None:
        while rolls := self._open_for_gm():
            for roll in rolls:
                self._set(roll, self.app.dice(roll))
        self._focus_next()

    def on_paste(self, form: Form) -> None:
        if not form.text().strip():
            return
        self.found.clear()
        asked: set[Roll] = set()
        # A pasted total can open rolls that were not foreseen, so read again until none does.
        while not asked.issuperset(rolls := [step.roll for step in self.progress().steps]):
            asked.update(rolls)
            self.found.update(read_chat(form.text(), rolls, self._used_marks()))
            for roll in rolls:
                found = self.found.get(roll.key)
                if found and not found.warnings:
                    self._set(roll, found.total)
        if not self.found:
            raise InputError(msg("This chat holds no roll made with the macros for this action."))
        self._focus_next()

    def on_use_found(self, form: Form) -> None:
        roll = self._roll(form)
        self._set(roll, self.found[roll.key].total)

    def on_clear(self, _form: Form) -> None:
        self.clear()

    def on_apply(self, _form: Form) -> None:
        plan, progress = self.plan(), self.progress()
        if plan is None or progress.result is None:
            raise RuleError(progress.refusal or msg("Enter or roll every total first."))
        marks = [
            found.mark
            for step in progress.steps
            if (found := self.found.get(step.roll.key)) and found.total == step.total
        ]
        self._keep(plan, progress.result)
        self.clear()
        if marks:
            remembered = (self._used_marks() + marks)[-_REMEMBERED_PASTES:]
            self.app.library.set_preference("pasted-rolls", "\n".join(remembered))

    def _open(self) -> list[Roll]:
        return [step.roll for step in self.progress().steps if step.total is None]

    def _open_for_gm(self) -> list[Roll]:
        return list(filter(self.is_gms, self._open()))

    def _used_marks(self) -> list[str]:
        return (self.app.library.preference("pasted-rolls") or "").splitlines()

    def _known(self, roll: Roll) -> int | None:
        return self._totals.get(_slot(roll))

    def _set(self, roll: Roll, total: int) -> None:
        self._totals[_slot(roll)] = roll.check(total)

    def _roll(self, form: Form) -> Roll:
        for step in self.progress().steps:
            if step.roll.key == form.text("key"):
                return step.roll
        raise RuleError(msg("That roll is no longer needed."))

    def _focus_next(self) -> None:
        waiting = self.progress().waiting
        self.app.host.focus(".resolver [data-waiting]" if waiting else ".resolver [data-apply]")


def _slot(roll: Roll) -> tuple[str, Text | str, Dice]:
    return roll.key, roll.roller, roll.dice
