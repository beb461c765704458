"""What a player does on the sheet during a game."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from touban.d2 import commands
from touban.d2.character import MAX_ADVANTAGE_LAYERS, Character
from touban.d2.conditions import CONDITIONS
from touban.d2.death import Change
from touban.d2.gear import EDGE_NAMES, Edge
from touban.d2.pools import technique_cost
from touban.d2.reserves import set_reserve
from touban.d2.settings import Settings
from touban.d2.stances import STANCES
from touban.d2.states import Condition, Stance, most_layers
from touban.d2.stats import CHECK_NAMES, MAX_NAME, NO_POINTS, SPENDABLE, STAT_NAMES, Points, Stat
from touban.d2.upkeep import leave_fight, restored
from touban.dice.rolls import Procedure
from touban.text import Text, msg, msg_in, verbatim
from touban.ui.core.screen import Part
from touban.ui.d2.saved import open_settings
from touban.ui.dispatch.dispatcher import Dispatcher, Engine, Request, Save
from touban.ui.dispatch.resolver import Resolver
from touban.ui.forms.fields import Several
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.ui.core.app import App

MAX_AMOUNT = 1_000_000
MAX_FALL_METRES = 10_000

ADVANTAGE_ALSO = Several("advantage_also", msg("Advantage also applies to"), CHECK_NAMES)
BLOWS: dict[str, Text] = {
    **{edge: EDGE_NAMES[edge] for edge in Edge},
    Edge.NONE: msg_in("blow", "Ordinary"),
    "woundless": msg("Leaves no wound"),
    "drain": msg("Plain HP loss"),
}

_STEPS: dict[str, tuple[commands.Command, Text]] = {
    "breather": (commands.TakeBreather(), msg("Breather")),
    "bandage": (commands.Bandage(), msg_in("d2", "Bandage")),
    "stabilise": (commands.Stabilise(), msg("Helped by an ally")),
    "death_save": (commands.DeathSave(), msg("Death save")),
    "movement": (commands.RollMovement(), msg("Movement die")),
    "start_turn": (commands.StartTurn(), msg("Start my turn")),
    "end_turn": (commands.EndTurn(), msg("End my turn")),
}


class Play(Part):
    def __init__(self, app: "App", document: Save[Character, Text]) -> None:
        super().__init__(app)
        self.document = document
        dispatcher = Dispatcher(document, Engine(commands.Command, self._perform))
        self.resolver = Resolver(app, dispatcher, self._applied)
        self._declared = NO_POINTS

    @property
    def character(self) -> Character:
        return self.document.value

    @property
    def settings(self) -> Settings:
        return open_settings(self.app).value

    @property
    def declared(self) -> Points:
        """Points set aside for the next roll, and not yet paid. An undo can leave fewer to give."""
        left = self.character.reserve
        return Points(*(min(self._declared[stat], left(stat)) for stat in SPENDABLE))

    def on_step(self, form: Form) -> None:
        self._do(*_STEPS[form.text()])

    def on_cancel(self, _form: Form) -> None:
        self.resolver.call_off()

    def on_damage(self, form: Form) -> None:
        amount, blow = _amount(form), form.choice("blow", msg("Kind of blow"), BLOWS)
        label = msg("Take {n} damage", n=amount)
        if blow == "drain":
            self._do(commands.LoseHp(amount), label)
        elif isinstance(blow, Edge):
            self._do(commands.TakeHit(amount, blow), label)
        else:
            self._do(commands.TakeHit(amount, wounds=()), label)

    def on_heal(self, form: Form) -> None:
        self._do(commands.Heal(_amount(form)), msg_in("d2", "Heal"))

    def on_hp(self, form: Form) -> None:
        hp = form.whole("value", msg("HP"), 0, self.character.max_hp)
        self._do(commands.SetHp(hp), msg("Edit: {field}", field=msg("HP")))

    def on_fall(self, form: Form) -> None:
        metres = form.number("metres", msg("Height (m)"), 0, MAX_FALL_METRES)
        weighed = form.text("kilograms").strip()
        weight = form.number("kilograms", msg("Object (kg)"), 0, MAX_AMOUNT) if weighed else 0
        self._do(commands.Fall(int(metres), int(weight)), msg("Fall damage"))

    def on_declare(self, form: Form) -> None:
        stat, points = self._points(form, self.character.reserve(Stat(form.text("stat"))))
        self._declared = replace(self.declared, **{stat.value: points})

    def on_undeclare(self, _form: Form) -> None:
        self._declared = NO_POINTS

    def on_pay(self, _form: Form) -> None:
        self._do(commands.Spend(self.declared), msg("Spend points"))
        self._declared = NO_POINTS

    def on_technique(self, form: Form) -> None:
        technique = self.character.techniques[int(form.text("index"))]
        self.pay_for(technique.label, technique_cost(technique, self.declared))
        self._declared = NO_POINTS

    def pay_for(self, name: Text | str, cost: Points) -> None:
        self._do(commands.Spend(cost), msg("Pay for {name}", name=name))

    def on_reserve(self, form: Form) -> None:
        stat, left = self._points(form, self.character.stats[Stat(form.text("stat"))])
        label = msg("Edit: {field}", field=STAT_NAMES[stat])
        if stat is Stat.VITALITY and left < self.character.reserve(stat):
            self._do(commands.Spend(Points(vitality=self.character.reserve(stat) - left)), label)
        else:
            self.document.commit(set_reserve(self.character, stat, left), label)

    def on_stance(self, form: Form) -> None:
        stance = Stance(form.text())
        self._do(commands.TakeStance(stance), STANCES[stance].name)

    def on_add_condition(self, form: Form) -> None:
        condition = Condition(form.text("condition"))
        self._set_layers(condition, self.character.layers(condition) + 1)

    def on_layers(self, form: Form) -> None:
        condition = Condition(form.text("condition"))
        name = CONDITIONS[condition].name
        self._set_layers(condition, form.whole("value", name, 0, most_layers(condition)))

    def on_applies(self, form: Form) -> None:
        condition = Condition(form.text("condition"))
        waived = self.character.with_waived(condition, not form.flag())
        self.document.commit(waived, CONDITIONS[condition].name)

    def on_note(self, form: Form) -> None:
        if status := self.character.status(Condition(form.text("condition"))):
            noted = replace(status, note=form.words("value", msg("Notes"), MAX_NAME))
            self.document.commit(self.character.with_status(noted), msg("Notes"))

    def on_advantage(self, form: Form) -> None:
        label = msg_in("d2", "Advantage")
        layers = form.whole("value", label, -MAX_ADVANTAGE_LAYERS, MAX_ADVANTAGE_LAYERS)
        self.document.commit(replace(self.character, advantage=layers), label)

    def on_advantage_also(self, form: Form) -> None:
        self.document.commit(
            ADVANTAGE_ALSO.applied(self.character, form), msg_in("d2", "Advantage")
        )

    def on_hold_weapon(self, form: Form) -> None:
        self._do(commands.HoldWeapon(int(form.text("index")), form.flag()), msg("Change grip"))

    def on_hold_shield(self, form: Form) -> None:
        self._do(commands.HoldShield(form.flag()), msg("Change grip"))

    def on_leave_fight(self, _form: Form) -> None:
        self.document.commit(leave_fight(self.character), msg("The fight is over"))
        self.app.tell(msg("Stance, advantage and the effects of moves are cleared."))

    def on_restore(self, _form: Form) -> None:
        self.document.commit(restored(self.character), msg("Recover fully"))
        self.app.tell(msg("HP and reserves are full, and every condition is gone."))

    def _points(self, form: Form, most: int) -> tuple[Stat, int]:
        stat = Stat(form.text("stat"))
        return stat, form.whole("value", STAT_NAMES[stat], 0, most)

    def _set_layers(self, condition: Condition, layers: int) -> None:
        self._do(commands.SetCondition(condition, layers), CONDITIONS[condition].name)

    def _do(self, command: commands.Command, label: Text) -> None:
        """Apply a command at once, unless it needs dice: then the resolver asks for them."""
        self.resolver.start(label, command)

    def _perform(self, character: Character, command: commands.Command) -> Procedure[Change]:
        return commands.perform(character, command, self.settings)

    def _applied(self, _request: Request[commands.Command], change: Change) -> None:
        told = " ".join(map(self.app.translate, change.events))
        self.app.tell(verbatim(told) if told else msg("Nothing changes."))


def _amount(form: Form) -> int:
    return form.whole("amount", msg("Amount"), 0, MAX_AMOUNT)
