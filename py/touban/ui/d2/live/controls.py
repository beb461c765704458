"""The table's controls at a seat. They work on the known fight, and send what they would apply."""

from collections.abc import Iterable, Sequence

from touban.d2.character import Character
from touban.d2.fight.commands import Act, Command, Edit, Place, Walk
from touban.d2.fight.edits import AnyEdit
from touban.d2.fight.events import Event
from touban.d2.fight.state import Combatant, Encounter
from touban.dice.progress import PartialRun
from touban.errors import RuleError, StaleError
from touban.grid.tiles import Tile
from touban.link.d2.seats import Answer, Do, FightView, SeatView, asked_in, why_refused
from touban.saves.kinds.d2_encounter import KIND
from touban.text import Text, msg
from touban.ui.core.app import App
from touban.ui.core.latest import Latest
from touban.ui.core.screen import Kept, Part
from touban.ui.d2.play import Play
from touban.ui.d2.table.declaring import options
from touban.ui.d2.table.declaring.action import ActionPanel
from touban.ui.d2.table.fight import ENGINE, FightOutcome, FightPart, SavedFight
from touban.ui.d2.table.map.board import Board
from touban.ui.dispatch.dispatcher import Dispatcher
from touban.ui.forms.fields import applied, named_field
from touban.ui.forms.form import Form
from touban.ui.live.visiting import Visiting


class KnownFight(SavedFight):
    """The fight in a seat's latest view. Only the GM's page can change it."""

    def __init__(self, app: App, visiting: Visiting) -> None:
        Part.__init__(self, app)
        self.visiting = visiting
        self.dispatcher = Dispatcher(self, ENGINE)
        self._decoded = Latest[SeatView]()

    @property
    def view(self) -> SeatView:
        sent = self.visiting.visit.latest.view
        return self._decoded.of(sent, lambda: KIND.read_holder(sent, SeatView, "fight"))

    @property
    def table(self) -> FightView:
        if not isinstance(view := self.view, FightView):
            raise StaleError
        return view

    @property
    def encounter(self) -> Encounter:
        return self.table.fight

    value = encounter

    @property
    def revision(self) -> int:
        return self.table.revision

    @property
    def me(self) -> Combatant:
        return self.encounter.get(self.table.me)

    def commit(self, value: Encounter, label: Text, events: Sequence[Event] = ()) -> None:
        raise RuleError(msg("Only the GM can do that."))

    def preview(self, command: Command) -> PartialRun[FightOutcome]:
        refusal = why_refused(self.table, command)
        return PartialRun((), refusal=refusal) if refusal else super().preview(command)

    def do_all(self, commands: Iterable[Command], label: Text) -> None:
        for command in commands:
            self.send(command)

    def send(self, command: Command) -> None:
        """Ask the GM's page for a command, unless the rules already say no."""
        if refusal := why_refused(self.table, command):
            raise RuleError(refusal)
        self.ask(Do(self.revision, command))

    def ask(self, intent: Do | Answer) -> None:
        """Send one intent at a time, as a second would be stale once the first was heard."""
        if self.visiting.visit.waiting:
            raise RuleError(msg("The GM’s page has not answered yet. Wait until it is open."))
        self.visiting.ask(intent)


class OwnAction(ActionPanel):
    fight: KnownFight

    def _refuse_walk(self, refusal: Text, metres: int) -> None:
        raise RuleError(refusal)

    def _opening_move(self, who: int) -> Act:
        return super()._opening_move(self.fight.me.id)


class OwnBoard(Board):
    def _command(self, mover: Combatant, tile: Tile, overrule: bool) -> Walk:
        command = super()._command(mover, tile, overrule)
        return Walk(mover.id, tile) if isinstance(command, Place) else command


class OwnPlay(FightPart, Play):
    fight: KnownFight

    @property
    def character(self) -> Character:
        return self.fight.me.character

    def send(self, edit: AnyEdit, label: Text) -> None:
        self.fight.send(Edit(self.fight.me.id, edit))


class Answering(FightPart):
    """Gathers what a player spends on the rolls that they are asked for."""

    fight: KnownFight
    _answer: Kept[Answer] = Answer(0)

    @property
    def answer(self) -> Answer:
        asked = asked_in(self.fight.table)
        return self._answer if self._answer.asked == asked else Answer(asked)

    def on_set(self, form: Form) -> None:
        question = self.fight.table.question
        spending = options.guard_spending(question.raises if question else ())
        fields = (*(field for *_, field in spending), options.SPINS, options.COUNTERS)
        self._answer = applied(named_field(fields, form), self.answer, form)

    def on_send(self, form: Form) -> None:
        if form.text("asked") != str(self.answer.asked):
            raise StaleError
        self.fight.ask(self.answer)
