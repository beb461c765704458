"""Bringing a pasted chat to bear on the table, and keeping it in step with what the GM changes."""

from collections.abc import Sequence

from msgspec import json

from touban.errors import InputError, StaleError
from touban.link.tabletop.messages import ChatMessage
from touban.link.tabletop.rolls import rolls_in, with_rolls
from touban.macros.d2.reading import ChatReader, HeardMove, PossibleMove
from touban.text import Text, msg
from touban.ui.d2.table.declaring.action import ActionPanel
from touban.ui.d2.table.fight import FightPart, SavedFight, TableResolver
from touban.ui.forms.form import Form


class Pasting(FightPart):
    """A chat serves the turn in which it was pasted. Once one of its cards is applied, the cards
    after that one serve what comes next. `doubt` and `choices` hold what the GM must settle."""

    def __init__(self, fight: SavedFight, action: ActionPanel) -> None:
        super().__init__(fight)
        self.doubt: Text | None = None
        self.choices: tuple[PossibleMove, ...] = ()
        self._action = action
        self._reading: ChatReader | None = None
        self._used: list[str] = []
        self._heard = ""  # The rolls that a tabletop's chat has had in this turn
        # The turn, the move and the request that the chat was last read for
        self._turn = self._move = self._request = object()

    @property
    def gave_the_move(self) -> bool:
        """Whether the chat holds a move of the one who is acting."""
        if self._reading is None or self._resolver is not self._action.resolver:
            return False
        return self._reading.declares(self._action.declared.attempt.actor.id)

    @property
    def has_initiative(self) -> bool:
        return bool(self._reading and self._reading.has_initiative)

    def read(self, text: str, *, since_use: bool = False) -> ChatReader:
        used = self._resolver.used_marks()
        return ChatReader(text, self.encounter, used, since_use=since_use)

    def take(self, reading: ChatReader) -> None:
        """Declare what a chat says, fill in its totals and roll the NPCs' dice."""
        self._begin(reading)
        if not self._bears_on_the_move:
            self._reading = None
            raise InputError(msg("This chat holds no roll made with the macros for this action."))

    def hear_chat(self, messages: Sequence[ChatMessage]) -> bool:
        """Add a tabletop's new rolls to the chat in hand, and say whether there were any."""
        rolls = rolls_in(messages)
        if not (rolls and self.encounter.combatants):
            return False
        earlier, heard = self._reading, with_rolls(self._heard, rolls)
        chat = with_rolls(earlier.chat.text if earlier else "", rolls)
        self._begin(self.read(chat, since_use=bool(earlier and earlier.since_use)))
        self._heard = heard
        if self._bears_on_the_move:
            # In a narrow window, the totals may be out of sight.
            self.app.tell(msg("A roll has come from the chat."))
        return True

    def follow(self) -> None:
        """Read the chat again if the move has changed, as by another target or a walk."""
        if self._reading is None:
            return
        if not self.encounter.combatants:
            self.forget()
        elif self._used != self._resolver.used_marks():
            self._begin(self.read(self._reading.chat.text, since_use=True), offering=False)
        elif self._turn != self._present_turn():
            # A player may roll before the GM has passed the turn to them.
            early = self.read(self._heard)
            self.forget()
            if early.declares(self.encounter.active or 0):
                self._begin(early)
        elif self._request != self._resolver.request:
            self._fill(self._reading)

    def forget(self) -> None:
        self._reading, self.doubt, self.choices = None, None, ()
        self._heard = ""

    @staticmethod
    def id_of(choice: PossibleMove) -> str:
        """Name a choice by its command, as a new roll in the chat may change the list."""
        return json.encode(choice.act).decode()

    def on_choose(self, form: Form) -> None:
        acts = {self.id_of(each): each.act for each in self.choices}
        if form.text() not in acts:
            raise StaleError
        if self._reading:
            self._action.declare(acts[form.text()], asked=True)
            self._move = None
            self._fill(self._reading)

    def on_dismiss(self, _form: Form) -> None:
        self.forget()

    @property
    def _resolver(self) -> TableResolver:
        waiting = self.fight.resolver
        return waiting if waiting.request else self._action.resolver

    @property
    def _bears_on_the_move(self) -> bool:
        """While the move is refused, a chat's totals wait for a target or a walk."""
        resolver = self._resolver
        return bool(
            self.doubt or resolver.found or self.gave_the_move or resolver.progress().refusal
        )

    def _begin(self, reading: ChatReader, *, offering: bool = True) -> None:
        self.forget()
        resolver, action = self._resolver, self._action
        self._reading, self._used = reading, resolver.used_marks()
        self._turn, self._move = self._present_turn(), None
        if resolver is action.resolver:
            draft = action.draft
            heard = reading.move(
                action.declared.attempt, chosen=draft.asked, targeted=draft.targeted
            )
            if heard.doubt and not offering:
                self.forget()
                return
            self._adopt(heard)
        if self.doubt:
            self._request = resolver.request
            self.app.host.focus("#panel")
        else:
            self._fill(reading)

    def _fill(self, reading: ChatReader) -> None:
        resolver = self._resolver
        self.doubt, self.choices = None, ()
        if resolver is self._action.resolver:
            attempt = self._action.declared.attempt
            move = attempt.actor.id, attempt.move.id, [each.id for each in attempt.targets]
            # Within one move, the GM's own change to the spending stands.
            if move != self._move:
                self._move = move
                self._adopt(reading.spending(attempt))
        self._request = resolver.request
        if self.doubt:
            self.app.host.focus("#panel")
            return
        resolver.fill(reading.totals)
        if resolver.found:
            resolver.roll_npcs()

    def _adopt(self, heard: HeardMove) -> None:
        self.doubt, self.choices = heard.doubt, heard.choices
        if heard.act != self._action.declared.attempt.act:
            self._action.declare(heard.act)

    def _present_turn(self) -> object:
        encounter = self.encounter
        return encounter.round, encounter.active
