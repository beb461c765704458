"""One character's sheet: played on its first tab, edited on its second."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, TypeAlias

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.fight.alone import (
    ME,
    EndTurn,
    PayFor,
    SheetCommand,
    StartTurn,
    StopCounting,
    perform_alone,
)
from touban.d2.fight.commands import EndFight, Replace, Walk
from touban.d2.fight.edits import AnyEdit, Make, RecoverFully, Spend
from touban.d2.fight.move import Ask
from touban.d2.mechanics.death import Change
from touban.d2.stats import NO_POINTS, SPENDABLE, STAT_NAMES, Points, Stat
from touban.dice.rolls import Procedure, Roll
from touban.errors import InputError
from touban.fields import Field
from touban.link.d2.updates import Hear
from touban.macros.card import Card
from touban.saves.document import Document
from touban.saves.library import EXAMPLE_ID
from touban.text import Text, msg, verbatim
from touban.ui.core.app import App
from touban.ui.core.screen import Kept, Screen
from touban.ui.d2.editor import Editor
from touban.ui.d2.play import WALKED, Play
from touban.ui.d2.saved import house_rules, open_character, open_settings
from touban.ui.d2.sheet.news import SheetNews
from touban.ui.d2.sheet.odds import SheetOdds
from touban.ui.d2.sheet.offers import Offer
from touban.ui.d2.sheet.view import SheetView
from touban.ui.dispatch.dispatcher import DiceNeededError, Dispatcher, Engine, Request
from touban.ui.dispatch.resolver import Resolver
from touban.ui.forms.fields import applied, read_control
from touban.ui.forms.form import Form
from touban.ui.saves.sharing import Sharing

if TYPE_CHECKING:
    from touban.link.tabletop.messages import ChatMessage

SheetRequest: TypeAlias = SheetCommand | Hear


def sheet_dispatcher(
    app: App, document: Document[Character, Text]
) -> Dispatcher[Character, SheetRequest, Text]:
    """Make the door to a saved character, who plays by the table settings of the moment."""

    def perform(character: Character, command: SheetRequest) -> Procedure[Change]:
        if isinstance(command, Hear):
            from touban.link.d2.applying import apply_update

            return apply_update(character, command.update, insist=command.insist)
        return (yield from perform_alone(character, command, open_settings(app).value))

    return Dispatcher(document, Engine(SheetRequest, perform))


class SheetPlay(Play):
    """Adds what only a player has: turns of their own, and points set aside for the next roll."""

    _declared: Kept[Points] = NO_POINTS
    _dodging: Kept[bool] = False
    _run_up: Kept[int | None] = None

    def __init__(self, app: App, document: Document[Character, Text]) -> None:
        super().__init__(app)
        self.resolver = Resolver(app, sheet_dispatcher(app, document), self._applied)
        self.news = SheetNews(app, self.resolver.dispatcher)

    @property
    def character(self) -> Character:
        return self.resolver.dispatcher.state

    @property
    def view(self) -> SheetView:
        # An undo can leave fewer points than were set aside.
        left = self.character.reserve
        declared = Points(*(min(self._declared[stat], left(stat)) for stat in SPENDABLE))
        settings = open_settings(self.app).value
        return SheetView(self.character, settings, declared, self._dodging, self._run_up)

    def send_card(self, card: Card, news: Text | None = None) -> None:
        """Give a card to the table's chat. Every action's macro leaves the sheet through here."""
        text = self.app.frame.macro(card).text
        if self.app.tabletop and self.app.frame.sends:
            self.app.tabletop.send(text, news)
            return
        self.app.copy(text)
        # Its button may be spent now.
        told = msg("Copied. {news}", news=news or card.title)
        self.app.tell(told, msg("Copy again"), "frame.copy", text)

    def send(self, edit: AnyEdit, label: Text) -> None:
        self.resolver.start(label, edit)

    def on_start_turn(self, _form: Form) -> None:
        self.resolver.start(msg("Start my turn"), StartTurn())

    def on_end_turn(self, _form: Form) -> None:
        self.resolver.start(msg("End my turn"), EndTurn())

    def on_stop_counting(self, _form: Form) -> None:
        self.resolver.start(msg("Stop counting"), StopCounting())

    def on_walk(self, form: Form) -> None:
        walk = Walk(ME, metres=read_control(WALKED, Walk, form, "metres"))
        self.resolver.start(msg("Move {name}", name=self.character.label), walk)

    def on_run_up(self, form: Form) -> None:
        self._run_up = read_control(SheetView.run_up_field, SheetView, form)

    def on_leave_fight(self, _form: Form) -> None:
        self.resolver.start(msg("The fight is over"), EndFight())

    def on_declare(self, form: Form) -> None:
        stat = Stat(form.text("stat"))
        field = Field(stat.value, STAT_NAMES[stat], high=self.character.reserve(stat))
        self._declared = applied(field, self.view.declared, form)

    def on_undeclare(self, _form: Form) -> None:
        self._declared = NO_POINTS

    def on_dodge(self, form: Form) -> None:
        self._dodging = form.text() == "dodge"

    def on_use(self, form: Form) -> None:
        """Pay for an action and send its macro, or do neither."""
        action = self.view.offer(form.text())
        if refusal := self.app.frame.macro(action.card).refusal:
            raise InputError(refusal)
        self.send_card(action.card, self._pay_for(action, {}))

    def on_roll(self, form: Form) -> None:
        """Pay for an action and roll its dice here."""
        action = self.view.offer(form.text())
        thrown = {roll.key: self.app.dice(roll) for roll in action.card.rolls}
        news = self._pay_for(action, thrown)
        totals = tuple(
            msg("{roll} {total}", roll=roll.label, total=thrown[roll.key])
            for roll in action.card.rolls
        )
        self.news.show(action.name, totals)
        self.app.tell(
            msg("{first}; {then}", first=totals, then=news)
            if news
            else msg("{label}: {value}", label=action.name, value=totals)
        )

    def on_make(self, form: Form) -> None:
        offer = self.view.offer(form.text())
        free = offer.attempt and not offer.cost and offer.attempt.move.name
        self.send(offer.payment, free or msg("Pay for {name}", name=offer.name))

    def on_spin(self, _form: Form) -> None:
        name, _, cost, _ = self.view.spin()
        self.send(Spend(cost), msg("Pay for {name}", name=name))

    def on_pay(self, form: Form) -> None:
        self.send(Spend(self.view.declared), msg("Spend points"))
        self.on_undeclare(form)

    def _pay_for(self, action: Offer, thrown: dict[str, int]) -> Text | None:
        """Take an action's price as one step, and word what that did."""

        def total(roll: Roll) -> int:
            if roll.key not in thrown:
                raise DiceNeededError
            return thrown[roll.key]

        label = msg("Pay for {name}", name=action.name)
        dispatcher = self.resolver.dispatcher
        try:
            change = dispatcher.do(label, action.payment, dice=total)
        except DiceNeededError:
            # What it does to its own user is rolled at the table, and comes back in the result.
            assert isinstance(action.payment, Make)
            change = dispatcher.do(label, PayFor(action.payment))
        if action.cost:
            self._declared = NO_POINTS
        if action.attempt and Ask.METRES in action.attempt.move.asks:
            self._run_up = None
        return self._told(change)

    def _told(self, change: Change) -> Text | None:
        told = " ".join(map(self.app.translate, change.events))
        return verbatim(told) if told else None

    def _applied(self, request: Request[SheetRequest], change: Change) -> None:
        command = request.commands[0]
        if isinstance(command, EndFight | RecoverFully) or (
            isinstance(command, Make) and command.spend
        ):
            self._declared = NO_POINTS
        if isinstance(command, EndFight | RecoverFully | EndTurn):
            self._run_up = None
        self.app.tell(self._told(change) or request.title)


def give_id(app: App, document: Document[Character, Text]) -> Character:
    """Give a character its lasting id as it first leaves this page. Everyone has the example."""
    if not (document.value.id or document.id == EXAMPLE_ID or document.backup_of):
        named = Replace(ME, replace(document.value, id=document.id))
        sheet_dispatcher(app, document).do(msg("Copy share code"), named)
    return document.value


class SheetSharing(Sharing):
    copied = msg("Copied. Your GM pastes it at the table, and anyone else under Saves.")

    def _code(self) -> str:
        give_id(self.app, self.document)
        return super()._code()


class SheetScreen(Screen):
    template = "d2/sheet.html"
    document: Document[Character, Text]
    hears_earlier_chat = True

    editing: Kept[bool] = False

    def __init__(self, app: App, character_id: str) -> None:
        super().__init__(app)
        self.document = document = open_character(app, character_id)
        self.play = SheetPlay(app, document)
        self.news = self.play.news
        self.odds = SheetOdds(app)
        self.sharing = SheetSharing(app, document, lambda: house_rules(app))
        self.editor = Editor(app, lambda: document.value, self._revise)

    def own_records(self) -> tuple[str, ...]:
        return (self.document.key,)

    def title(self) -> Text | str:
        return self.play.character.label

    def view(self) -> dict[str, object]:
        sheet = self.play.view
        self.odds.follow_sheet(sheet)
        return {"character": sheet.character, "sheet": sheet}

    def on_pasted(self, form: Form) -> None:
        """Take the GM's result or, while a turn waits for dice, the chat that rolled them."""
        if self.play.resolver.request and self.news.claims not in form.text():
            self.play.resolver.on_paste(form)
        else:
            self.news.take(form.text())

    def on_piece(self, _form: Form) -> None:
        from touban.macros.ccfolia import HOW_TO_PASTE, write_piece
        from touban.macros.d2.pack import character_piece

        piece = character_piece(self.play.character, open_settings(self.app).value)
        self.app.copy(write_piece(piece, self.app.translate, self.app.frame.private), HOW_TO_PASTE)

    def hear_chat(self, messages: "Sequence[ChatMessage]") -> None:
        self.play.resolver.hear_chat([each for each in messages if each.own])
        self.news.hear_chat(messages)

    def on_tab(self, form: Form) -> None:
        self.editing = form.text() == "edit"

    def _revise(self, character: Character, label: Text) -> None:
        self.play.resolver.dispatcher.do(label, Replace(ME, character))
