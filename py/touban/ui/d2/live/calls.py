"""Asking the players for their part in what the table is resolving, and going on once they have."""

from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager

from touban.d2.fight.attempts import attempt_of, why_not
from touban.d2.fight.commands import Act, Guard, NextTurn
from touban.d2.mechanics.reserves import why_cannot_pay
from touban.errors import RuleError
from touban.link.d2.questions import Question, defence_question, dice_question
from touban.link.d2.seats import Answer, guard_of, needs_gm
from touban.text import Text, msg
from touban.ui.core.screen import Kept
from touban.ui.d2.table.declaring.action import ActionPanel, Call
from touban.ui.d2.table.fight import FightPart, SavedFight, TableResolver, ends_turn
from touban.ui.d2.table.map.board import Board
from touban.ui.forms.form import Form

_LET_THROUGH = "d2-let-through"


class Calls(FightPart):
    """The GM's page rolls for a player once they say so. The GM can always give the totals instead.

    `present` gives the ids of the combatants whose players have joined.
    """

    # Who has said to roll the dice that the fight waits for, and at which revision
    _rolling: Kept[tuple[int, frozenset[int]]] = (-1, frozenset())
    # Whose move was not allowed, and in which round and turn
    _turned_down: Kept[tuple[int, int, int | None] | None] = None
    # The round and turn that a player has ended, if it could not pass at once
    _ended: Kept[tuple[int, int | None] | None] = None

    def __init__(
        self, fight: SavedFight, action: ActionPanel, board: Board, present: Callable[[], Set[int]]
    ) -> None:
        super().__init__(fight)
        self._action, self._board, self._present = action, board, present

    @property
    def lets_through(self) -> bool:
        return bool(self.app.library.preference(_LET_THROUGH))

    @property
    def call(self) -> Call | None:
        """The players' part in the move being declared, once it has been put to them."""
        return self._action.draft.call if self._declaring else None

    @property
    def to_ask(self) -> tuple[Text | str, ...]:
        """The names of the players whom the move being declared has yet to be put to."""
        present = self._present() if self._declaring else ()
        if not present or self.call or self._action.idle:
            return ()
        declared = self._action.declared
        if declared.too_far and declared.attempt.actor.id not in present:
            return tuple(each.label for each in declared.attempt.targets if each.id in present)
        return self.names(self._defences())

    def names(self, questions: dict[int, Question]) -> tuple[Text | str, ...]:
        return tuple(self.encounter.get(who).label for who in questions)

    def questions(self) -> dict[int, Question]:
        """List what is asked of each player who is present."""
        if self.fight.resolver.request:
            open_rolls = self.fight.resolver.open_by_roller().items()
            return {who: dice_question(own) for who, own in open_rolls if who in self._present()}
        if call := self.call:
            return {who: each for who, each in self._defences().items() if who not in call.answered}
        return {}

    def offered(self, who: int) -> bool:
        """Say whether a move that a player has sent, or their turn's end, is still to come."""
        if who == self.encounter.active and (self.holds_turn or (self._is_ended and self._passing)):
            return True
        drafts = self._action.drafts
        return any(e.call and e.call.from_seat and e.command.actor == who for e in drafts)

    @property
    def holds_turn(self) -> bool:
        """Whether a turn that its player has ended waits for attacks that they know of."""
        fight = self.encounter
        known = (each for each in fight.openings if not fight.is_unseen(each))
        return self._is_ended and any(each.attacker != fight.active for each in known)

    def end_turn(self) -> None:
        """End the turn for its player: now, or once the attacks that it invited are settled."""
        self._ended = self.encounter.round, self.encounter.active
        if not (self.holds_turn or self._passing):
            self._action.keep_interrupts()
            with self.fight.interrupted():
                self.fight.do(NextTurn(unaware=True), msg("Next turn"))

    @contextmanager
    def following(self) -> Iterator[None]:
        """After someone's action, go on with what was waiting for it. An undo is no such action."""
        held = self.holds_turn
        if not (held or self._passing):
            self._ended = None
        yield
        if held and self._is_ended:
            self.end_turn()
        self.fight.take_up()

    def was_turned_down(self, who: int) -> bool:
        encounter = self.encounter
        return self._turned_down == (who, encounter.round, encounter.active)

    def offer(self, act: Act) -> None:
        """Put a player's move before the GM with its dice rolled, or let it through."""
        action = self._action
        action.hand_over(act)
        goes = self.lets_through and not needs_gm(action.declared.attempt)
        action.draft.call = Call(from_seat=True, goes=goes, answered={act.actor})
        self._turned_down = None
        self.go_on()

    def answer(self, who: int, question: Question, answer: Answer) -> None:
        """Take a player's answer to the question that is open to them."""
        if call := self.call:
            command = self._action.draft.command
            guard = guard_of(answer, question, command.guard(who))
            self._check(who, guard)
            self._action.draft.command = command.with_guard(guard)
            call.answered.add(who)
        else:
            self._rolling = self.fight.dispatcher.revision, self._rollers() | {who}
        self.go_on()

    def roll(self) -> None:
        """Roll what is open of the NPCs' dice, and of the players who have answered."""
        if self.fight.resolver.request:
            self.fight.resolver.roll_for(self._rollers())
        elif call := self.call:
            self._action.resolver.roll_for(call.answered)

    def go_on(self) -> None:
        """Apply what has all its dice and the GM's consent. An NPC's spent turn then passes."""
        self.roll()
        fight, call = self.fight, self.call
        if fight.resolver.request:
            self._apply(fight.resolver)
        elif call and call.goes:
            made = self._apply(self._action.resolver)
            if made and not call.from_seat and ends_turn(fight.encounter):
                fight.do(NextTurn(), msg("Next turn"))

    def on_ask(self, form: Form) -> None:
        """Put the move to its targets. A walk up to them comes first, and what that invites."""
        if self.to_ask and self._action.declared.too_far:
            self._board.on_close_in(form)
            if self.encounter.openings:
                return
        if self.to_ask and not self._action.declared.refusal:
            self._action.keep_targets()
            self._action.draft.call = Call(goes=True, answered={self._action.draft.command.actor})
            self.roll()
            self.app.host.focus("#panel")

    def on_withdraw(self, form: Form) -> None:
        """Take back a question, or turn down a player's move."""
        call, encounter = self.call, self.encounter
        if call and call.from_seat:
            self._turned_down = self._action.draft.command.actor, encounter.round, encounter.active
            self._action.on_back(form)
        elif call:
            self._action.draft.call = None

    def on_let_through(self, form: Form) -> None:
        self.app.library.set_preference(_LET_THROUGH, "yes" if form.flag() else "")

    @property
    def _declaring(self) -> bool:
        return bool(self.encounter.combatants) and not self.fight.resolver.request

    @property
    def _is_ended(self) -> bool:
        return self._ended == (self.encounter.round, self.encounter.active)

    @property
    def _passing(self) -> bool:
        request = self.fight.resolver.request
        return bool(request and isinstance(request.commands[0], NextTurn))

    def _rollers(self) -> frozenset[int]:
        revision, rollers = self._rolling
        return rollers if revision == self.fight.dispatcher.revision else frozenset()

    def _defences(self) -> dict[int, Question]:
        declared, present = self._action.declared, self._present()
        if declared.refusal:
            return {}
        counterers = {each.id for each in declared.counterers}
        open_rolls = self._action.resolver.open_by_roller()
        questions = {who: dice_question(open_rolls[who]) for who in counterers & open_rolls.keys()}
        for met, exchange in declared.defences:
            who = exchange.target.id
            if question := defence_question(met, exchange, may_counter=who in counterers):
                questions[who] = question
        actor = declared.attempt.actor.id
        return {who: each for who, each in questions.items() if who in present and who != actor}

    def _check(self, who: int, guard: Guard) -> None:
        """Refuse a guard that its maker cannot pay for, in words about them alone."""
        encounter = self.encounter
        if why_not(attempt_of(encounter, self._action.declared.attempt.act.with_guard(guard))):
            unpaid = why_cannot_pay(encounter.get(who).character, guard.evasion + guard.defence)
            raise RuleError(unpaid or msg("You cannot pay for all of that."))

    @staticmethod
    def _apply(resolver: TableResolver) -> bool:
        complete = resolver.progress().result is not None
        if complete:
            resolver.on_apply(Form())
        return complete
