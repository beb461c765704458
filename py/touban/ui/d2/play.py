"""The controls of one character in play, on its own sheet and at the GM's table alike."""

from abc import ABC, abstractmethod

from touban.d2.character import Character
from touban.d2.fight import edits
from touban.d2.fight.moves.table import MOVES
from touban.d2.gear import EDGE_NAMES, Edge
from touban.d2.stats import CHECK_NAMES, STAT_NAMES, Points, Stat
from touban.d2.statuses.conditions import rule_of
from touban.d2.statuses.states import (
    AnyCondition,
    Condition,
    OwnCondition,
    most_layers,
)
from touban.fields import Field
from touban.text import Text, msg, msg_in
from touban.ui.core.screen import Part
from touban.ui.forms.fields import applied, filled, read_control
from touban.ui.forms.form import Form

ADVANTAGE_ALSO = Field("advantage_also", msg("Advantage also applies to"), CHECK_NAMES)
WALKED = Field("metres", msg("Metres"), low=1)
BLOWS: dict[str, Text] = {
    **{edge: EDGE_NAMES[edge] for edge in Edge},
    Edge.NONE: msg_in("blow", "Ordinary"),
    "woundless": msg("Leaves no wound"),
    "chip": msg("Chip damage: the defence held"),
    "drain": msg("Plain HP loss"),
}

_ADVANTAGE = Field("layers", msg_in("d2", "Advantage"))
_HP = Field("hp", msg("HP"), tally=True)
_NOTE = Field("note", msg("Notes"))
_STEPS: dict[str, tuple[edits.AnyEdit, Text]] = {
    "breather": (edits.Make("breather"), msg("Breather")),
    "bandage": (edits.Bandage(), msg_in("d2", "Bandage")),
    "stabilise": (edits.Stabilise(), msg("Helped by an ally")),
    "death_save": (edits.DeathSave(), msg("Death save")),
    "movement": (edits.RollMovement(), msg("Movement die")),
}


class Play(Part, ABC):
    """Turns each control into an edit. A subclass says whose it is and where it is sent."""

    @property
    @abstractmethod
    def character(self) -> Character: ...

    @abstractmethod
    def send(self, edit: edits.AnyEdit, label: Text) -> None: ...

    rule_of = staticmethod(rule_of)
    edit_types = edits
    weight_field = Field("kilograms", msg("Object (kg)"), rough=True)
    rounds_field = Field("rounds", msg("Rounds left"))
    height_field = Field("metres", msg("Height (m)"), rough=True)
    countdown_field = Field("rounds_left", msg("Death countdown"))
    amount_field = Field("amount", msg("Amount"))

    @property
    def own_conditions(self) -> tuple[OwnCondition, ...]:
        """The GM's conditions that can be given by hand."""
        return self.character.known_conditions

    def _condition(self, form: Form) -> AnyCondition:
        """Find the condition that a control names. One already had keeps its definition."""
        had = (status.condition for status in self.character.statuses)
        known = {str(each): each for each in (*Condition, *self.own_conditions, *had)}
        return known[form.choice("condition", msg("Condition to add"), known)]

    def _amount(self, form: Form) -> int:
        return int(read_control(self.amount_field, edits.Heal, form, "amount"))

    def on_rounds(self, form: Form) -> None:
        rounds = read_control(self.rounds_field, edits.SetRounds, form)
        self.send(edits.SetRounds(self._condition(form), rounds), self.rounds_field.label)

    def on_step(self, form: Form) -> None:
        self.send(*_STEPS[form.text()])

    def on_damage(self, form: Form) -> None:
        amount, blow = self._amount(form), form.choice("blow", msg("Kind of blow"), BLOWS)
        label = msg("Take {n} damage", n=amount)
        if blow == "drain":
            self.send(edits.LoseHp(amount), label)
        elif isinstance(blow, Edge):
            self.send(edits.TakeHit(amount, blow), label)
        else:
            self.send(edits.TakeHit(amount, wounds=(), chip=blow == "chip"), label)

    def on_heal(self, form: Form) -> None:
        self.send(edits.Heal(self._amount(form)), msg_in("d2", "Heal"))

    def on_hp(self, form: Form) -> None:
        edit = applied(_HP.up_to(self.character.max_hp), edits.SetHp(self.character.hp), form)
        self.send(edit, msg("Edit: {field}", field=_HP.label))

    def on_countdown(self, form: Form) -> None:
        self.send(
            applied(self.countdown_field, edits.SetCountdown(1), form), self.countdown_field.label
        )

    def on_fall(self, form: Form) -> None:
        fall = edits.Fall(read_control(self.height_field, edits.Fall, form, "metres"))
        self.send(filled({"kilograms": self.weight_field}, fall, form), msg("Fall damage"))

    def on_reserve(self, form: Form) -> None:
        character, stat = self.character, Stat(form.text("stat"))
        had = character.reserve(stat)
        field = Field("left", STAT_NAMES[stat], tally=True, high=character.stats[stat])
        left = read_control(field, edits.SetReserve, form, now=had)
        bleeds = stat is Stat.VITALITY and left < had
        edit = edits.Spend(Points(vitality=had - left)) if bleeds else edits.SetReserve(stat, left)
        self.send(edit, msg("Edit: {field}", field=STAT_NAMES[stat]))

    def on_stance(self, form: Form) -> None:
        if form.text() != self.character.stance:
            move = MOVES[f"stance.{form.text()}"]
            self.send(edits.Make(move.id), move.name)

    def on_add_condition(self, form: Form) -> None:
        condition = self._condition(form)
        edit = edits.SetCondition(condition, self.character.layers(condition) + 1)
        self.send(edit, rule_of(condition).name)

    def on_layers(self, form: Form) -> None:
        condition = self._condition(form)
        field = Field("layers", rule_of(condition).name, tally=True, high=most_layers(condition))
        now = edits.SetCondition(condition, self.character.layers(condition))
        self.send(applied(field, now, form), field.label)

    def on_applies(self, form: Form) -> None:
        if status := self.character.status(self._condition(form)):
            edit = edits.Qualify(status.condition, not form.flag(), status.note)
            self.send(edit, rule_of(status.condition).name)

    def on_note(self, form: Form) -> None:
        if status := self.character.status(self._condition(form)):
            edit = edits.Qualify(status.condition, status.waived)
            self.send(applied(_NOTE, edit, form), _NOTE.label)

    def on_advantage(self, form: Form) -> None:
        edit = edits.SetAdvantage(0, self.character.advantage_also)
        self.send(applied(_ADVANTAGE, edit, form), _ADVANTAGE.label)

    def on_advantage_also(self, form: Form) -> None:
        ticked = applied(ADVANTAGE_ALSO, self.character, form)
        edit = edits.SetAdvantage(ticked.advantage, ticked.advantage_also)
        self.send(edit, _ADVANTAGE.label)

    def on_hold_weapon(self, form: Form) -> None:
        self.send(edits.HoldWeapon(int(form.text("weapon")), form.flag()), msg("Change grip"))

    def on_hold_shield(self, form: Form) -> None:
        self.send(edits.HoldShield(form.flag()), msg("Change grip"))

    def on_restore(self, _form: Form) -> None:
        self.send(edits.RecoverFully(), msg("Recover fully"))
