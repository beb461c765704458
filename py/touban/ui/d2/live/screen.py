"""A player's seat at a live table: their sheet, the fight as they know it, and what they may do."""

from msgspec.structs import replace

from touban.d2.character import Role
from touban.d2.fight.commands import Decline, NextTurn
from touban.d2.fight.knowledge.public import own_sheet
from touban.d2.fight.move import Attempt
from touban.d2.fight.turns.economy import has_turn
from touban.link.d2.applying import apply_update
from touban.link.d2.seats import Arrive, FightView, Welcome
from touban.link.d2.updates import Hear
from touban.saves.kinds.d2_character import KIND
from touban.text import Text, msg
from touban.ui.core.app import App
from touban.ui.core.screen import Screen
from touban.ui.d2.live.controls import Answering, KnownFight, OwnAction, OwnBoard, OwnPlay
from touban.ui.d2.sheet.odds import SheetOdds
from touban.ui.d2.sheet.screen import give_id, sheet_dispatcher
from touban.ui.d2.sheet.view import SheetView
from touban.ui.d2.table.view import TableView
from touban.ui.forms.form import Form
from touban.ui.gm.joining import saved_values
from touban.ui.live.visiting import Visiting


class SeatScreen(Screen):
    template = "d2/live/seat.html"

    def __init__(self, app: App, ticket_id: str) -> None:
        super().__init__(app)
        self.visiting = Visiting(app, ticket_id, self._take_view)
        self.fight = fight = KnownFight(app, self.visiting)
        self.action = OwnAction(fight)
        self.board = OwnBoard(fight, self.action)
        self.play = OwnPlay(fight)
        self.answering = Answering(fight)
        self.odds = SheetOdds(app)
        self._applied: object = None
        self._called_for: Text | None = None

    def own_records(self) -> tuple[str, ...]:
        return (self.visiting.record,)

    def title(self) -> Text | str:
        return self.fight.me.label if isinstance(self.fight.view, FightView) else msg("Your seat")

    def view(self) -> dict[str, object]:
        seat = self.fight.view
        if isinstance(seat, Welcome):
            saved = saved_values(self.app, KIND)
            return {"saved": [each for each in saved if each[1].role is Role.PLAYER]}
        if seat is None:
            return {}
        me, table = self.fight.me, TableView(seat.fight, self.attempt)
        table.focus, table.turn = me, seat.turn
        sheet = SheetView(me.character, seat.fight.settings)
        self.odds.follow_sheet(sheet)
        return {
            "seat": seat,
            "at_seat": True,
            "me": me,
            "encounter": seat.fight,
            "table": table,
            "character": me.character,
            "sheet": sheet,
        }

    @property
    def attempt(self) -> Attempt | None:
        """The move being declared. Without the turn there is none until the player picks one."""
        action, table = self.action, self.fight.table
        wanted = action.draft.asked or (table.fight.active and has_turn(table.fight, self.fight.me))
        free = not (action.idle or table.offered or table.question)
        return action.declared.attempt if wanted and free else None

    def on_send(self, _form: Form) -> None:
        act = self.action.declared.attempt.act
        self.fight.send(act)
        self.action.finish(act)

    def on_next(self, _form: Form) -> None:
        self.fight.send(NextTurn())

    def on_decline(self, _form: Form) -> None:
        self.fight.send(Decline(self.fight.me.id))

    def on_hand_to(self, form: Form) -> None:
        target = self.fight.named(form, "target").id
        self.action.hand_to(self.fight.me.id, form.text("move"), (target,))

    def on_token(self, form: Form) -> None:
        self.board.pick(self.fight.named(form), aiming=self.attempt is not None)

    def on_arrive(self, form: Form) -> None:
        """Send a saved character. It gets its lasting id now, as with its first code."""
        sheet = give_id(self.app, self.app.library.open(KIND, form.text("id")))
        self.visiting.ask(Arrive(own_sheet(sheet)))

    def _take_view(self) -> None:
        if isinstance(table := self.fight.view, FightView):
            self._call_player(table)
            self._update_saved_sheet(table)

    def _call_player(self, table: FightView) -> None:
        """Say once that the table waits for the player, who may have scrolled away."""
        call = msg("Your turn") if table.turn == table.me else None
        if any(each.attacker == table.me for each in table.fight.openings):
            call = msg("Opportunity attack")
        call = table.question.title if table.question else call
        if call and call != self._called_for:
            self.app.tell(call)
        self._called_for = call

    def _update_saved_sheet(self, table: FightView) -> None:
        """Keep this browser's own sheet of the character in step, as a pasted result would."""
        if table.update == self._applied:
            return
        self._applied, own = table.update, self.fight.me.character.id
        update = replace(table.update, stamp=self.visiting.visit.latest.serial // 1000)
        for id, sheet in saved_values(self.app, KIND) if own and update.standings else ():
            if sheet.id == own and apply_update(sheet, update, insist=True).events:
                dispatcher = sheet_dispatcher(self.app, self.app.library.open(KIND, id))
                dispatcher.do(msg("Result from the GM"), Hear(update, insist=True))
