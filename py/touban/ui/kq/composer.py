"""The order composer."""

from msgspec.structs import replace

from touban.errors import RuleError
from touban.kq.mechanics.costs import Action
from touban.kq.orders import ALWAYS_SEEN, private_text, public_text
from touban.kq.sheet import MAX_DETAIL, MAX_STEPS, OrderStep
from touban.kq.solo.commands import SetOrders
from touban.text import Text, msg
from touban.ui.core.app import App
from touban.ui.core.screen import Part
from touban.ui.forms.form import Form
from touban.ui.kq.gm_code import order_code
from touban.ui.kq.saved import SheetDispatcher
from touban.ui.kq.status import gauges

_CHANGE = msg("Change the orders")
_STARTS_SECRET = (Action.BETRAY, Action.POISON, Action.ROB, Action.SET_TRAP, Action.STASH)


class Composer(Part):
    always_seen = ALWAYS_SEEN

    def __init__(self, app: App, dispatcher: SheetDispatcher) -> None:
        super().__init__(app)
        self._dispatcher = dispatcher

    @property
    def steps(self) -> tuple[OrderStep, ...]:
        return self._dispatcher.state.orders.steps

    def view(self) -> dict[str, object]:
        # Imported here, as it brings all of the game's rules with it.
        from touban.kq.solo.budget import budget

        sheet, translate = self._dispatcher.state, self.app.translate
        planned = budget(sheet)
        return {
            "planned": planned,
            "left": gauges(planned[-1].after if planned else sheet.character, sheet.settings),
            "public": "\n".join(map(translate, public_text(sheet))),
            "private": "\n".join(map(translate, private_text(sheet))),
            "code": order_code(sheet),
        }

    def on_add(self, form: Form) -> None:
        """Skills start secret: publishing one by mistake cannot be taken back."""
        if len(self.steps) >= MAX_STEPS:
            raise RuleError(msg("An order holds at most {n} steps.", n=MAX_STEPS))
        if "ability" in form:
            step = OrderStep(ability=form.text("ability"), secret=True)
        else:
            action = Action(form.text())
            step = OrderStep(action, secret=action in _STARTS_SECRET)
        self._send(steps=(*self.steps, step))

    def on_detail(self, form: Form) -> None:
        detail = form.words("value", msg("Where, whom or what"), MAX_DETAIL)
        self._change(form, detail=detail)

    def on_secret(self, form: Form) -> None:
        self._change(form, secret=form.flag())

    def on_raise(self, form: Form) -> None:
        steps, index = list(self.steps), int(form.text("index"))
        steps.insert(max(0, index - 1), steps.pop(index))
        self._send(steps=tuple(steps))

    def on_remove(self, form: Form) -> None:
        index = int(form.text("index"))
        self._send(steps=self.steps[:index] + self.steps[index + 1 :])

    def on_guard(self, form: Form) -> None:
        self._send(guard_with=form.text())

    def on_clear(self, _form: Form) -> None:
        self._send(msg("Clear today’s orders"), steps=(), public="", private="")

    def _change(self, form: Form, **changes: object) -> None:
        steps, index = list(self.steps), int(form.text("index"))
        steps[index] = replace(steps[index], **changes)
        self._send(steps=tuple(steps))

    def _send(self, title: Text = _CHANGE, **changes: object) -> None:
        orders = replace(self._dispatcher.state.orders, **changes)
        self._dispatcher.do(title, SetOrders(orders))
