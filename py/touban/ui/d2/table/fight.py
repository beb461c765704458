"""The saved fight, and the one way in which the table changes it."""

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, TypeAlias

from touban.d2.character import Character, Role
from touban.d2.fight.commands import Command
from touban.d2.fight.events import Event, Tone
from touban.d2.fight.perform import perform
from touban.d2.fight.state import Combatant, Encounter
from touban.d2.fight.turns.initiative import TIE_KEY
from touban.d2.settings import Settings
from touban.dice.progress import Progress, Step, look_ahead
from touban.dice.rolls import Outcome, Roll
from touban.errors import RuleError
from touban.macros.card import Card
from touban.macros.d2.cards import is_initiative, tracked
from touban.saves.codes import write_code
from touban.saves.document import Document
from touban.saves.kinds import d2_character, d2_settings
from touban.text import Text, verbatim
from touban.ui.core.screen import Part
from touban.ui.dispatch.resolver import Plan, Resolver
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.ui.core.app import App

Result: TypeAlias = Outcome[Encounter, Event]

HEADINGS = (Tone.ROUND, Tone.TURN, Tone.MOVE)
_MOST_TOLD = 4
_ROLLS_A_PAGE = 40


class TableResolver(Resolver[Result]):
    """The GM's dice are those of the NPCs."""

    def __init__(
        self, fight: "Fight", plan: Callable[[], Plan[Result] | None], after: Callable[[], None]
    ) -> None:
        def keep(resolved: Plan[Result], result: Result) -> None:
            fight.keep(result, resolved.title)
            after()

        super().__init__(fight.app, plan, keep)
        self._fight = fight

    def shown(self) -> tuple[Step, ...]:
        """A crowd's initiative is asked for a page at a time, and a tie-break only after a tie."""
        steps = self.progress().steps
        if any(step.total is None and is_initiative(step.roll) for step in steps):
            steps = tuple(step for step in steps if not step.roll.key.startswith(TIE_KEY))
        waiting = (place for place, step in enumerate(steps) if step.total is None)
        start = next(waiting, 0) // _ROLLS_A_PAGE * _ROLLS_A_PAGE
        return steps[start : start + _ROLLS_A_PAGE]

    def cards(self) -> list[tuple[Text | str, Card]]:
        by_label = {each.label: each.character for each in self._fight.encounter.combatants}
        return [
            (who, tracked(card, by_label[who]) if who in by_label else card)
            for who, card in super().cards()
        ]

    def _open_for_gm(self) -> list[Roll]:
        everyone = self._fight.encounter.combatants
        players = {each.label for each in everyone if each.character.role is Role.PLAYER}
        return [roll for roll in self._open() if roll.roller not in players]


class Fight(Part):
    def __init__(self, app: "App", document: Document[Encounter, Event]) -> None:
        super().__init__(app)
        self.document = document
        self.resolver = TableResolver(self, self.pending, self._finished)
        self._pending: Plan[Result] | None = None

    @property
    def encounter(self) -> Encounter:
        return self.document.value

    def find(self, who: int | None) -> Combatant | None:
        return next((each for each in self.encounter.combatants if each.id == who), None)

    def named(self, form: Form, name: str = "who") -> Combatant:
        return self.encounter.get(int(form.text(name)))

    def code_of(self, character: Character) -> str:
        """A share code for its player, with this fight's rulings unless they are the defaults."""
        settings = self.encounter.settings
        rulings = "" if settings == Settings() else write_code(d2_settings.KIND, settings)
        return write_code(d2_character.KIND, character) + rulings

    def preview(self, command: Command) -> Progress[Result]:
        return look_ahead(perform(self.encounter, command), lambda _: None)

    def do(self, command: Command, label: Text, *, quietly: bool = False) -> None:
        """Apply a command at once, unless it needs dice: then the resolver asks for them."""
        progress = self.preview(command)
        if progress.refusal:
            raise RuleError(progress.refusal)
        if progress.result is None:
            self.resolver.clear()
            self._pending = Plan(label, perform, self.encounter, command)
            self.app.host.focus("#roll-rest")
            return
        self.keep(progress.result, label)
        if not quietly:
            self._tell(progress.result.events)

    def do_all(self, commands: Iterable[Command], label: Text) -> None:
        """Apply commands that need no dice as one step, or none of them."""
        encounter, events = self.encounter, list[Event]()
        for command in commands:
            progress = look_ahead(perform(encounter, command), lambda _: None)
            if progress.refusal:
                raise RuleError(progress.refusal)
            assert progress.result
            encounter = progress.result.state
            events += progress.result.events
        self.keep(Outcome(encounter, tuple(events)), label)
        self._tell(events)

    def keep(self, result: Result, label: Text) -> None:
        """Lines with no heading get the step's name, lest they pass for the last move's."""
        events = result.events
        if events and events[0].tone not in HEADINGS:
            events = (Event(label, Tone.MOVE), *events)
        self.document.commit(result.state, label, events)

    def pending(self) -> Plan[Result] | None:
        """The command that waits for dice. Any other change to the fight calls it off."""
        if self._pending and self._pending.state is not self.encounter:
            self._pending = None
        return self._pending

    def call_off(self) -> None:
        self._pending = None

    def on_cancel(self, _form: Form) -> None:
        self.call_off()
        self._finished()

    def _finished(self) -> None:
        self.app.host.focus("#panel")

    def _tell(self, events: Iterable[Event]) -> None:
        news = [each.text for each in events if each.tone not in (Tone.ROUND, Tone.TURN)]
        if news:
            self.app.tell(verbatim(" ".join(map(self.app.translate, news[-_MOST_TOLD:]))))
