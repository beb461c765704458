"""The saved fight, and the one way in which the table changes it."""

from collections.abc import Iterable, Iterator, Set
from contextlib import contextmanager, suppress
from typing import TypeAlias

from msgspec import Struct

from touban.d2.character import Character, Role
from touban.d2.fight.commands import Command, NextTurn
from touban.d2.fight.events import HEADINGS, Event, Tone
from touban.d2.fight.knowledge.public import own_sheet
from touban.d2.fight.perform import perform
from touban.d2.fight.state import Combatant, Encounter
from touban.d2.fight.turns.economy import metres_left
from touban.d2.settings import Settings
from touban.d2.statuses.conditions import why_cannot_act
from touban.d2.turn import Plan
from touban.dice.progress import AskedRoll, PartialRun, look_ahead
from touban.dice.rolls import Outcome, Roll, run
from touban.errors import RuleError
from touban.macros.card import Card
from touban.macros.d2.cards import rolled_by
from touban.progress import Progress
from touban.saves.codes import write_code
from touban.saves.document import Document
from touban.saves.kinds import d2_character, d2_settings
from touban.text import Text, msg, verbatim
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Part
from touban.ui.dispatch.dispatcher import Dispatcher, Engine, Request
from touban.ui.dispatch.resolver import Entered, Resolver
from touban.ui.forms.form import Form

FightOutcome: TypeAlias = Outcome[Encounter, Event]

NPC_DICE = "npc-dice"  # The preference that is "mine" if the GM gives the NPCs' totals
_MOST_TOLD = 4
_ROLLS_A_PAGE = 40
_CROWD = 100


def _headed(title: Text, events: tuple[Event, ...]) -> tuple[Event, ...]:
    """Lines with no heading get the step's name, lest they pass for the last move's."""
    if events and events[0].tone not in HEADINGS:
        return (Event(title, Tone.MOVE), *events)
    return events


ENGINE: Engine[Encounter, Command, Event] = Engine(Command, perform, _headed)


class TableResolver(Resolver[Encounter, Command, Event]):
    """The GM's dice are those of the NPCs."""

    @property
    def rolls_npcs(self) -> bool:
        return self.app.library.preference(NPC_DICE) != "mine"

    def roll_npcs(self) -> None:
        """Roll the NPCs' open dice, unless the GM wants them."""
        if self.rolls_npcs and self._open_for_gm():
            self.on_roll_gms(Form())

    def roll_listed_npcs(self) -> bool:
        """Do one round of `roll_npcs`, which may bring up more dice. Say whether any were open."""
        rolls = self._open_for_gm() if self.rolls_npcs else []
        for roll in rolls:
            self._set(roll, self.app.dice(roll))
        return bool(rolls)

    def open_by_roller(self) -> dict[int, list[Roll]]:
        """Group the rolls that have no total yet by the id of who makes them."""
        rolls: dict[int, list[Roll]] = {}
        for roll in self._open():
            rolls.setdefault(roll.who, []).append(roll)
        return rolls

    def roll_for(self, players: Set[int]) -> None:
        """Roll these players' open dice, and the NPCs' that follow from them."""
        self.roll_npcs()
        while rolls := [roll for roll in self._open() if roll.who in players]:
            for roll in rolls:
                self._set(roll, self.app.dice(roll))
            self.roll_npcs()

    def shown(self) -> tuple[AskedRoll, ...]:
        """A crowd's initiative is asked for a page at a time."""
        steps = self.progress().steps
        waiting = (place for place, step in enumerate(steps) if step.total is None)
        start = next(waiting, 0) // _ROLLS_A_PAGE * _ROLLS_A_PAGE
        return steps[start : start + _ROLLS_A_PAGE]

    def cards(self) -> list[tuple[Text | str, Card]]:
        fight = self.dispatcher.state
        return [
            (name, rolled_by(card, fight.get(card.rolls[0].who).character))
            for name, card in super().cards()
        ]

    def _open_for_gm(self) -> list[Roll]:
        everyone = self.dispatcher.state.combatants
        players = {each.id for each in everyone if each.character.role is Role.PLAYER}
        return [roll for roll in self._open() if roll.who not in players]


class _SetAside(Struct):
    """A request that waited for dice when another came first."""

    request: Request[Command]
    entered: Entered
    shown: bool


class SavedFight(Part):
    shows_dice: Kept[bool] = False  # Whether the rolls that a command waits for are in view
    _aside: Kept[tuple[_SetAside, ...]] = ()

    def __init__(self, app: App, document: Document[Encounter, Event]) -> None:
        super().__init__(app)
        self.document = document
        self.dispatcher = Dispatcher(document, ENGINE)
        self.resolver = TableResolver(app, self.dispatcher, self._applied)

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
        return write_code(d2_character.KIND, own_sheet(character)) + rulings

    def preview(self, command: Command) -> PartialRun[FightOutcome]:
        return look_ahead(self.dispatcher.preview([command]), lambda _: None)

    def once_rolled(self) -> Encounter | None:
        """Foresee whose turn follows the dice being waited for, unless those decide the order."""
        request = self.resolver.request
        if request is None or any(each.initiative is None for each in self.encounter.combatants):
            return None
        return run(self.dispatcher.preview(request.commands), lambda roll: roll.dice.lowest).state

    def do(self, command: Command, label: Text) -> None:
        """Apply a command at once, unless it needs a person's dice: the resolver asks for those."""
        self.do_all([command], label)

    def do_all(self, commands: Iterable[Command], label: Text) -> None:
        """Apply commands as one step, or none of them.

        Dice that were being gathered are kept, unless this asks for others or moves the turn.
        """
        before, waiting = self.encounter, self._waiting()
        self.resolver.start(label, *commands)
        self.shows_dice, after = True, self.encounter
        if self.resolver.request:
            self._finish()
        elif waiting and (before.round, before.active) == (after.round, after.active):
            self._aside += waiting
            self.take_up()

    @contextmanager
    def interrupted(self) -> Iterator[None]:
        """Let a player's change through without calling off the dice that are being gathered."""
        self._aside += self._waiting()
        self.resolver.call_off()
        try:
            yield
        finally:
            self.take_up()

    def take_up(self) -> None:
        """Ask again for the dice that were interrupted, once no others are waited for."""
        while self._aside and not self.resolver.request:
            last, self._aside = self._aside[-1], self._aside[:-1]
            with suppress(RuleError):
                self.resolver.start(last.request.title, *last.request.commands)
            if self.resolver.request:
                self.resolver.entered, self.shows_dice = last.entered, last.shown

    def _waiting(self) -> tuple[_SetAside, ...]:
        request = self.resolver.request
        return (_SetAside(request, self.resolver.entered, self.shows_dice),) if request else ()

    def next_turn(self) -> None:
        """Pass the turn on. A crowd of late arrivals takes long to roll for."""
        title = msg("Next turn")
        if sum(each.initiative is None for each in self.encounter.combatants) > _CROWD:
            self.app.begin(title, self._pass_turn(title))
        else:
            self.do(NextTurn(), title)

    def _pass_turn(self, title: Text) -> Progress[None]:
        self.resolver.start(title, NextTurn())
        self.shows_dice, request = True, self.resolver.request
        while request and self.resolver.request == request:
            if not self.resolver.roll_listed_npcs():
                return self._finish()
            yield None
        return None

    def _finish(self) -> None:
        self.resolver.roll_npcs()
        if (result := self.resolver.progress().result) is not None:
            self.resolver.on_apply(Form())
            self._tell(result.events)

    def on_npc_dice(self, form: Form) -> None:
        self.app.library.set_preference(NPC_DICE, "" if form.flag() else "mine")

    def on_cancel(self, _form: Form) -> None:
        self.resolver.call_off()
        self.app.host.focus("#panel")

    def _applied(self, request: Request[Command], result: FightOutcome) -> None:
        if request.totals:
            self.app.host.focus("#panel")
        else:
            self._tell(result.events)

    def _tell(self, events: Iterable[Event]) -> None:
        news = [each.text for each in events if each.tone not in (Tone.ROUND, Tone.TURN)]
        if news:
            self.app.tell(verbatim(" ".join(map(self.app.translate, news[-_MOST_TOLD:]))))


class FightPart(Part):
    """A part of a screen that works on one fight."""

    def __init__(self, fight: SavedFight) -> None:
        super().__init__(fight.app)
        self.fight = fight

    @property
    def encounter(self) -> Encounter:
        return self.fight.encounter


def ends_turn(encounter: Encounter) -> bool:
    """Say whether the turn is used up, with no attack on offer and the fight undecided."""
    if encounter.active is None or encounter.openings or len(encounter.standing_sides) < 2:
        return False
    active = encounter.get(encounter.active)
    if active.turn.plan in (Plan.FULL_MOVE, Plan.WITHDRAW) and metres_left(encounter, active):
        return False
    spent = not active.turn.actions or active.turn.plan is Plan.READY
    return spent or why_cannot_act(active.character) is not None
