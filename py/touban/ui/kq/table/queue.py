"""Taking in the players' orders, and working through them."""

from touban.errors import InputError
from touban.kq.effects import MAX_NOTE
from touban.kq.game.commands.gm import (
    EditOrder,
    FinishOrder,
    MoveOrder,
    ReceiveOrder,
    WithdrawOrder,
)
from touban.kq.game.state import Player
from touban.kq.orders import private_text
from touban.kq.sheet import Orders, Sheet
from touban.saves.codes import holds_code
from touban.text import msg, msg_in
from touban.typed import fold
from touban.ui.core.screen import Part
from touban.ui.forms.form import Form
from touban.ui.kq.gm_code import read_sheets
from touban.ui.kq.table.table import Table

_ORDERS = msg_in("kq", "Orders")


class Queue(Part):
    def __init__(self, table: Table) -> None:
        super().__init__(table.app)
        self._table = table

    def awaited(self) -> list[Player]:
        game = self._table.game
        posted = {order.player for order in game.orders}
        return [each for each in game.players if each.alive and each.id not in posted]

    def on_paste(self, form: Form) -> None:
        if holds_code(form.text("pasted")):
            self._receive_codes(read_sheets(self.app.with_earlier_parts(form.text("pasted"))))
        elif form.text("who"):
            text = form.words("pasted", _ORDERS, MAX_NOTE)
            self._table.do(ReceiveOrder(self._table.named(form).id, text))
        else:
            raise InputError(msg("There is no code in this text. Choose whose orders these are."))

    def on_write(self, form: Form) -> None:
        player, text = self._table.named(form).id, form.words("value", _ORDERS, MAX_NOTE)
        if self._table.order_of(player):
            self._table.do(EditOrder(player, text))
        elif text:
            self._table.do(ReceiveOrder(player, text))

    def on_move(self, form: Form) -> None:
        self._table.do(MoveOrder(self._table.named(form).id, int(form.text())))

    def on_tick(self, form: Form) -> None:
        self._table.do(FinishOrder(self._table.named(form).id, form.flag()))

    def on_withdraw(self, form: Form) -> None:
        player = self._table.named(form)
        self._table.do(WithdrawOrder(player.id))
        withdrawn = msg("The orders of {name} are withdrawn.", name=player.name)
        self.app.tell(withdrawn, msg("Undo"), "frame.undo")

    def _receive_codes(self, sheets: list[Sheet]) -> None:
        """A chat may be pasted again as it grows, so orders that are in already are passed over."""
        today = self._table.game.round
        # A sheet may never have been updated, so an old round counts unless there is a current one.
        current = {sheet.character.name for sheet in sheets if sheet.round == today}
        meant = (
            each for each in sheets if each.round == today or each.character.name not in current
        )
        new = [(sheet, order) for sheet in meant if (order := self._read(sheet))]
        if not new:
            raise InputError(msg("These codes hold no new orders."))
        self._table.do(*(order for _, order in new), title=msg_in("kq", "Receive orders"))
        if stale := tuple(sheet.character.name for sheet, _ in new if sheet.round != today):
            notice = msg("Received, but written for another round: {names}.", names=stale)
        else:
            notice = msg("Received: {names}.", names=tuple(s.character.name for s, _ in new))
        self.app.tell(notice, msg("Undo"), "frame.undo")

    def _read(self, sheet: Sheet) -> ReceiveOrder | None:
        name = sheet.character.name
        player = next((p for p in self._table.game.players if fold(p.name) == fold(name)), None)
        if player is None:
            raise InputError(msg("Nobody in this game is called {name}.", name=name))
        text = "\n".join(map(self.app.translate, private_text(sheet)[1:]))
        posted = self._table.order_of(player.id)
        if sheet.orders == Orders() or (posted and text in posted.text):
            return None
        return ReceiveOrder(player.id, text, sheet.orders)
