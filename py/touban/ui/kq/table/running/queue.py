"""Taking in the players' orders, and working through them."""

from functools import partial
from itertools import islice

from touban.errors import InputError, StaleError
from touban.fields import Field
from touban.kq.game.commands.gm import (
    ConfirmSteps,
    EditOrder,
    FinishOrder,
    MarkStep,
    MoveOrder,
    PostOrder,
    ReceiveOrder,
    WithdrawOrder,
)
from touban.kq.game.running.wording import suggest
from touban.kq.game.state import Order, Player
from touban.kq.mechanics.describing import paragraph
from touban.kq.orders import step_text
from touban.kq.sheet import Sheet
from touban.kq.steps import OrderStep, Verb
from touban.link.kq.chat import spoken, with_words
from touban.link.kq.orders import Intake, PostedOrder, posted, take_in
from touban.progress import Progress, mapped
from touban.saves.codes import find_codes, gather_codes, holds_code
from touban.saves.files import Saved
from touban.text import Text, msg, msg_in
from touban.typed import fold
from touban.ui.core.latest import Latest
from touban.ui.forms.form import Form
from touban.ui.kq.table.table import SavedGame, TablePart

_WORDS = Field("text", msg_in("kq", "Orders"))
_RECEIVE = msg_in("kq", "Receive orders")
_CONFIRM = msg("Confirm these steps")
_MOST_READ = 30  # Orders in words, to tell whether any can be confirmed


def _orders(found: list[Saved]) -> list[PostedOrder]:
    return [posted(each.value) for each in found if isinstance(each.value, Sheet)]


class Queue(TablePart):
    def __init__(self, table: SavedGame) -> None:
        super().__init__(table)
        self._old: tuple[PostOrder, ...] = ()  # Passed over by the latest paste
        self._suggested = Latest[dict[int, tuple[OrderStep, ...]]]()

    def awaited(self) -> list[Player]:
        game = self._table.game
        queued = {order.player for order in game.orders}
        return [each for each in game.players if each.alive and each.id not in queued]

    def wording(self, player: Player, step: OrderStep) -> Text:
        return step_text(player.character, step)

    def suggested(self, order: Order) -> tuple[OrderStep, ...]:
        """Read an order's words as steps. There are none if nothing in them is understood."""
        game = self._table.game
        known = self._suggested.of(game, dict)
        if order.text and order.player not in known:
            steps = suggest(game, game.player(order.player), order.text)
            understood = any(each.action is not Verb.OTHER for each in steps)
            known[order.player] = steps if understood else ()
        return known.get(order.player, ())

    def _in_words(self) -> list[Order]:
        return [each for each in self._table.game.orders if each.text and not each.done]

    @property
    def several_unconfirmed(self) -> bool:
        """Read no more orders than it takes to tell. Of a crowd's, some may be understood."""
        orders = self._in_words()
        understood = (each for each in orders if self.suggested(each))
        return len(orders) > _MOST_READ or any(islice(understood, 1, None))

    def holds_orders(self, chat: str) -> bool:
        """Tell whether a chat has the code of new orders from someone in the game."""
        found = find_codes(self.app.with_earlier_parts(chat))[0] if holds_code(chat) else []
        return bool(take_in(self._table.game, _orders(found)).commands)

    def take(self, chat: str) -> None:
        """Take in all that is new in a chat: its order codes and its players' words."""
        self.app.read_pasted(chat, self._take(chat))

    def _take(self, chat: str) -> Progress[None]:
        game = self._table.game
        if holds_code(chat):
            found, remarks = yield from gather_codes(self.app.with_earlier_parts(chat))
            yield from self._receive((yield from with_words(game, chat, _orders(found))), remarks)
        elif messages := (yield from spoken(game, chat)):
            yield from self._receive(messages, [])
        else:
            raise InputError(msg("There is no code in this text. Choose whose orders these are."))

    def on_paste(self, form: Form) -> None:
        if form.text("who") and not holds_code(form.text("pasted")):
            text = _WORDS.read(ReceiveOrder, form.text("pasted"))
            self._table.do(ReceiveOrder(self._table.named(form).id, text))
        else:
            self.take(form.text("pasted"))

    def on_repeat(self, _form: Form) -> None:
        """Queue the earlier orders that the latest paste passed over."""
        if old := [each for each in self._old if not self._table.game.order_of(each.player)]:
            self._table.do(*old, title=_RECEIVE)

    def on_write(self, form: Form) -> None:
        player, text = self._table.named(form).id, _WORDS.read(EditOrder, form.text())
        if self._table.game.order_of(player):
            self._table.do(EditOrder(player, text))
        elif text:
            self._table.do(ReceiveOrder(player, text))

    def on_confirm(self, form: Form) -> None:
        """Confirm the steps suggested for one player, or for all."""
        orders = [each for each in self._in_words() if form.text("who") in ("", str(each.player))]
        self.app.begin(_CONFIRM, self._confirm(orders))

    def _confirm(self, orders: list[Order]) -> Progress[None]:
        dispatcher = self._table.dispatcher
        revision = dispatcher.revision
        read = yield from mapped(lambda e: ConfirmSteps(e.player, self.suggested(e)), orders)
        if commands := [each for each in read if each.steps]:
            yield from dispatcher.rehearse(commands)
            if dispatcher.revision != revision:
                raise StaleError
            self._table.do(*commands, title=_CONFIRM)
        elif orders:
            raise InputError(msg("None of these words is understood as a step."))

    def on_tick_step(self, form: Form) -> None:
        player, step = self._table.named(form).id, int(form.text("step"))
        self._table.do(MarkStep(player, step, "played" if form.flag() else "open"))

    def on_skip_step(self, form: Form) -> None:
        skip = MarkStep(self._table.named(form).id, int(form.text()), "skipped")
        self._table.do(skip, title=msg("Skip this step"))

    def on_move(self, form: Form) -> None:
        self._table.do(MoveOrder(self._table.named(form).id, int(form.text())))

    def on_tick(self, form: Form) -> None:
        self._table.do(FinishOrder(self._table.named(form).id, form.flag()))

    def on_withdraw(self, form: Form) -> None:
        player = self._table.named(form)
        self._table.do(WithdrawOrder(player.id))
        withdrawn = msg("The orders of {name} are withdrawn.", name=player.name)
        self.app.tell(withdrawn, msg("Undo"), "frame.undo")

    def _receive(self, orders: list[PostedOrder], remarks: list[Text]) -> Progress[None]:
        by_player: dict[str, list[PostedOrder]] = {}
        for order in orders:
            by_player.setdefault(fold(order.name), []).append(order)
        taken = yield from mapped(partial(take_in, self._table.game), by_player.values())
        intake = Intake(
            tuple(command for each in taken for command in each.commands),
            tuple(command for each in taken for command in each.old),
            tuple(remark for each in taken for remark in each.remarks),
        )
        yield from self._table.dispatcher.rehearse(intake.commands)
        names = self._table.names
        self._old = intake.old
        lines = [*intake.remarks, *remarks]
        if intake.old:
            earlier = names(each.player for each in intake.old)
            lines.append(msg("Only earlier orders from: {names}.", names=earlier))
        if intake.commands:
            self._table.do(*intake.commands, title=_RECEIVE)
            received = names(each.player for each in intake.commands)
            lines.insert(0, msg("Received: {names}.", names=received))
        else:
            lines.insert(0, msg("This chat holds no new orders."))
        if intake.old:
            self.app.tell(paragraph(*lines), msg("Use those for today"), "queue.repeat")
        elif intake.commands:
            self.app.tell(paragraph(*lines), msg("Undo"), "frame.undo")
        else:
            raise InputError(paragraph(*lines))
