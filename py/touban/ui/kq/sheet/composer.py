"""The order composer."""

from msgspec.structs import replace

from touban.errors import RuleError
from touban.fields import Field, spellings
from touban.kq.game.commands.players import Act
from touban.kq.mechanics.costs import PRICES
from touban.kq.orders import (
    ALWAYS_SEEN,
    CHOICES,
    PROVISOS,
    VERBS,
    WAYS,
    blanks,
    command_of,
    private_text,
    public_text,
    way_text,
)
from touban.kq.solo.budget import budget
from touban.kq.solo.commands import SetOrders
from touban.kq.steps import MAX_STEPS, OrderStep, Verb, numbered
from touban.text import Text, msg, msg_in
from touban.typed import bare
from touban.ui.core.app import App
from touban.ui.core.screen import Part
from touban.ui.forms.fields import named_field, read_control
from touban.ui.forms.form import Form
from touban.ui.kq.saved import SheetDispatcher
from touban.ui.kq.vitals import gauges

_CHANGE = msg("Change the orders")
_STARTS_SECRET = (Verb.BETRAY, Verb.POISON, Verb.ROB, Verb.SET_TRAP, Verb.STASH)
_NAMES = {
    "to": Field("to", msg_in("kq order", "Area or direction")),
    "target": Field("target", msg_in("kq order", "Whom")),
    "item": Field("item", msg("Item")),
    "spot": Field("spot", msg_in("kq", "Place in the area")),
    "detail": Field("detail", msg_in("kq order", "In your own words")),
}
_UNITS = {True: msg_in("kq unit", "CP"), False: msg_in("kq unit", "AP")}
# Each group runs from its first verb to the next group's.
_GROUPS = {
    Verb.MOVE: msg_in("kq", "Exploring"),
    Verb.TALK: msg_in("kq", "Fighting"),
    Verb.USE_ITEM: msg_in("kq", "Items"),
    Verb.TEAM_UP: msg_in("kq", "Teams"),
}


class Composer(Part):
    always_seen = ALWAYS_SEEN
    secret = Field("secret", msg_in("kq order", "GM only"))
    only_if = Field(
        "only_if", msg_in("kq order", "When"), {None: msg_in("kq order", "In any case"), **PROVISOS}
    )

    def __init__(self, app: App, dispatcher: SheetDispatcher) -> None:
        super().__init__(app)
        self._dispatcher = dispatcher

    @property
    def steps(self) -> tuple[OrderStep, ...]:
        return numbered(self._dispatcher.state.orders.steps)

    def view(self) -> dict[str, object]:
        sheet, translate = self._dispatcher.state, self.app.translate
        planned = budget(sheet)
        return {
            "planned": planned,
            "left": gauges(planned[-1].after if planned else sheet.character, sheet.settings),
            "public": "\n".join(map(translate, public_text(sheet))),
            "private": "\n".join(map(translate, private_text(sheet))),
            "lucky": bool(sheet.character.hooks(lambda each: each.after_die)),
            "choices": CHOICES,
            "known": {
                "to": [
                    *(area.name for area in sheet.areas),
                    *(way_text(*way) for way in WAYS if not way[1]),
                ],
                "target": sheet.teammates,
                "item": [item.name for item in sheet.character.items],
            },
        }

    def groups(self) -> dict[Text, list[tuple[Verb, Text, Text | None]]]:
        """List the verbs on offer, each with its name and its listed price's unit."""
        found: dict[Text, list[tuple[Verb, Text, Text | None]]] = {}
        group = _GROUPS[Verb.MOVE]
        for verb, row in VERBS.items():
            group, price = _GROUPS.get(verb, group), PRICES.get(verb)
            unit = _UNITS[price.combat] if price else None
            if not row.skill:
                found.setdefault(group, []).append((verb, row.name, unit))
        return found

    def skill_verbs(self) -> list[tuple[Verb, Text]]:
        """List the verbs that the character's skills open."""
        held = self._dispatcher.state.character.build.skills
        return [(verb, row.name) for verb, row in VERBS.items() if row.skill in held]

    def names(self, step: OrderStep) -> list[tuple[str, Text, Text | str]]:
        """List the boxes of a step, each with its label and what it holds."""
        worded = ["detail"] * bool(step.detail or step.action is Verb.OTHER)
        fields = [each for each in dict.fromkeys(blanks(step) + worded) if each in _NAMES]
        if step.action in (Verb.USE_ITEM, Verb.GIVE):
            fields.sort(key=lambda each: each != "item")  # The first box takes the focus.
        way = step.way and way_text(step.way, step.nth)
        labels = {name: field.label for name, field in _NAMES.items()}
        labels |= {"item": msg("Weapon")} if "parts" in blanks(step) else {}
        return [(e, labels[e], way if e == "to" and way else getattr(step, e)) for e in fields]

    def choices(self, step: OrderStep) -> list[str]:
        return [each for each in blanks(step) if each in CHOICES]

    def on_add(self, form: Form) -> None:
        """Skills start secret: publishing one by mistake cannot be taken back."""
        if len(self.steps) >= MAX_STEPS:
            raise RuleError(msg("An order holds at most {n} steps.", n=MAX_STEPS))
        if "ability" in form:
            step = OrderStep(ability=form.text("ability"), secret=True)
        else:
            verb = Verb(form.text())
            step = OrderStep(verb, secret=verb in _STARTS_SECRET or bool(VERBS[verb].skill))
        self._send(steps=numbered((*self.steps, step)))
        self.app.host.focus(f"#kq-step-{self.steps[-1].id} [data-do='composer.name']")

    def on_name(self, form: Form) -> None:
        field = form.choice("field", _CHANGE, _NAMES)
        name = _NAMES[field].read(OrderStep, form.text())
        if field != "to":
            return self._change(form, **{field: name})
        areas = {bare(area.name) for area in self._dispatcher.state.areas}
        ways = {word: each for each in WAYS for word in spellings(way_text(*each))}
        way, nth = (None, 0) if bare(name) in areas else ways.get(bare(name), (None, 0))
        return self._change(form, to="" if way else name, way=way, nth=nth)

    def on_choose(self, form: Form) -> None:
        """Set a choice, or tick or untick one `option` of it."""
        field, step = form.choice("field", _CHANGE, CHOICES), self._step(form)
        choice = CHOICES[field]
        if "option" in form:
            option = form.choice("option", choice.label, choice.options)
            values = [e for e in step.chosen(field) if e != option] + [option] * form.flag()
        elif not form.text().strip():
            values = []
        elif choice.options:
            values = [form.choice("value", choice.label, choice.options)]
        else:
            values = [str(Field(field, choice.label).read(command_of(step) or Act, form.text()))]
        others = (each for each in step.choices if each[0] != field)
        self._change(form, choices=(*others, *((field, each) for each in values)))

    def on_set(self, form: Form) -> None:
        field = named_field((self.secret, self.only_if), form)
        self._change(form, **{field.path: read_control(field, OrderStep, form)})

    def on_raise(self, form: Form) -> None:
        steps = list(self.steps)
        index = steps.index(self._step(form))
        steps.insert(max(0, index - 1), steps.pop(index))
        self._send(steps=tuple(steps))

    def on_remove(self, form: Form) -> None:
        gone = self._step(form)
        self._send(steps=tuple(each for each in self.steps if each != gone))

    def on_guard(self, form: Form) -> None:
        self._send(guard_with=form.text())

    def on_clear(self, _form: Form) -> None:
        self._send(msg("Clear today’s orders"), steps=(), public="", private="")

    def _step(self, form: Form) -> OrderStep:
        for step in self.steps:
            if str(step.id) == form.text("step"):
                return step
        raise RuleError(msg("That step is no longer in the orders."))

    def _change(self, form: Form, **changes: object) -> None:
        step = self._step(form)
        self._send(steps=tuple(replace(e, **changes) if e == step else e for e in self.steps))

    def _send(self, title: Text = _CHANGE, **changes: object) -> None:
        orders = replace(self._dispatcher.state.orders, **changes)
        self._dispatcher.do(title, SetOrders(orders))
