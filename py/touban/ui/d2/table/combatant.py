"""One combatant opened up: its sheet, and all else that the fight keeps about it."""

from touban.d2.character import Character
from touban.d2.fight import commands
from touban.d2.fight.commands import Amend, Tie
from touban.d2.fight.edits import AnyEdit
from touban.d2.fight.gm.names import is_same_name
from touban.d2.fight.state import SIDE_NAMES, Combatant
from touban.d2.fight.turns.economy import PLAN_NAMES
from touban.d2.mechanics.movement import Pace
from touban.d2.mechanics.upkeep import restored
from touban.d2.stats import CHECK_NAMES, Check
from touban.d2.statuses.states import OwnCondition
from touban.d2.turn import Plan
from touban.errors import InputError
from touban.fields import Field
from touban.saves.codes import read_codes
from touban.saves.kinds.d2_character import KIND
from touban.text import Text, msg
from touban.ui.core.screen import Kept
from touban.ui.d2.play import Play
from touban.ui.d2.table.fight import FightPart
from touban.ui.forms.fields import applied, named_field, read_control
from touban.ui.forms.form import Form

AMENDABLE: tuple[Field, ...] = (
    Field("side", msg("Side"), SIDE_NAMES),
    Field("pace", msg("Combat zone"), {Pace.COMBAT: msg("Inside"), Pace.APPROACH: msg("Outside")}),
    Field("turn.plan", msg("Turn spent on"), {Plan.NORMAL: msg("Move and action"), **PLAN_NAMES}),
    Field("turn.actions", msg("Actions left"), tally=True),
    Field("turn.moved_cm", msg("Metres moved"), parts=100, tally=True),
    Field("turn.stopped", msg("Move has ended")),
    Field("turn.brace_used", msg("Brace has struck")),
    Field("reacted", msg("Reaction used")),
)
PART_FIELDS = (
    Field("damage", msg("Damage taken"), tally=True),
    Field("limit", msg("Destroyed at damage")),
)
TIE_NAMES = {Tie.HOLDING: msg("Holds"), Tie.AIMING_AT: msg("Aims at"), Tie.FEARS: msg("Fears")}


class CombatantPanel(FightPart, Play):
    """The combatant who is open, with a sheet's controls and the GM's direct changes."""

    who: Kept[int | None] = None
    page: Kept[str] = "state"
    _pasted: Kept[tuple[int, Character] | None] = None

    amendable = AMENDABLE
    part_fields = PART_FIELDS
    tie_names = TIE_NAMES
    command_types = commands
    copies_field = Field("count", msg("Copies"), low=1)
    initiative_field = Field("total", CHECK_NAMES[Check.INITIATIVE], tally=True)

    @property
    def place_field(self) -> Field:
        return Field("place", msg("Place in the order"), low=1, high=len(self.encounter.combatants))

    @property
    def combatant(self) -> Combatant:
        """The one who was picked, or else the one whose turn it is."""
        fight = self.fight
        picked = fight.find(self.who) or fight.find(fight.encounter.active)
        return picked or fight.encounter.combatants[0]

    @property
    def character(self) -> Character:
        return self.combatant.character

    @property
    def stranger(self) -> Character | None:
        """A character of another name, whose code was pasted here and waits to be confirmed."""
        return self._pasted[1] if self._pasted and self._pasted[0] == self.combatant.id else None

    @property
    def own_conditions(self) -> tuple[OwnCondition, ...]:
        """A condition written on any sheet in the fight can be given to anyone."""
        everyone = (each.character for each in self.encounter.combatants)
        known = (each for one in (*everyone, self.character) for each in one.known_conditions)
        return tuple({str(each): each for each in known}.values())

    def send(self, edit: AnyEdit, label: Text) -> None:
        self.do(commands.Edit(self.combatant.id, edit), label)

    def revise(self, character: Character, label: Text) -> None:
        self.do(commands.Replace(self.combatant.id, character), label)

    def do(self, command: commands.Command, label: Text) -> None:
        self.fight.do(command, msg("{label}: {value}", label=self.combatant.label, value=label))

    def on_page(self, form: Form) -> None:
        self.page = form.text()

    def on_amend(self, form: Form) -> None:
        field = named_field(AMENDABLE, form)
        amended, name = applied(field, self.combatant, form), field.path.partition(".")[0]
        self.do(Amend(amended.id, **{name: getattr(amended, name)}), field.label)

    def on_part(self, form: Form) -> None:
        field = named_field(PART_FIELDS, form)
        changed = tuple(
            applied(field, part, form) if part.name == form.text("part") else part
            for part in self.combatant.parts
        )
        self.do(Amend(self.combatant.id, parts=changed), field.label)

    def on_heal_part(self, form: Form) -> None:
        name = form.text("part")
        left = tuple(part for part in self.combatant.parts if part.name != name)
        self.do(Amend(self.combatant.id, parts=left), msg("Remove {name}", name=name))

    def on_link(self, form: Form) -> None:
        tie = Tie(form.text("tie"))
        other = self.fight.named(form, "value").id if form.text() else None
        self.do(commands.Link(self.combatant.id, tie, other), TIE_NAMES[tie])

    def on_initiative(self, form: Form) -> None:
        now = commands.SetInitiative(self.combatant.id, self.combatant.initiative or 0)
        self.do(applied(self.initiative_field, now, form), self.initiative_field.label)

    def on_reorder(self, form: Form) -> None:
        place = read_control(self.place_field, commands.Reorder, form)
        self.do(commands.Reorder(self.combatant.id, place - 1), self.place_field.label)

    def on_give_turn(self, _form: Form) -> None:
        self.do(commands.SetTurn(self.combatant.id), msg("Give the turn"))

    def on_clone(self, form: Form) -> None:
        copies = read_control(self.copies_field, commands.Clone, form, "copies")
        self.do(commands.Clone(self.combatant.id, copies), msg("Clone ×{n}", n=copies))

    def on_remove(self, _form: Form) -> None:
        self.do(commands.Remove(self.combatant.id), msg("Remove from the fight"))

    def on_keep(self, _form: Form) -> None:
        """Keep an unhurt copy among the saved characters, where an NPC joins the bestiary."""
        self.app.library.create(KIND, restored(self.character))
        self.app.tell(msg("Saved “{name}” for other fights.", name=self.character.label))

    def on_share(self, _form: Form) -> None:
        self.app.copy(self.fight.code_of(self.character))

    def on_take_code(self, form: Form) -> None:
        if form.text().strip():
            sent = [
                each.value
                for each in read_codes(self.app.with_earlier_parts(form.text()))
                if each.kind is KIND
            ]
            if len(sent) != 1:
                raise InputError(msg("Paste the code of exactly one d2 character."))
            self._pasted = self.combatant.id, sent[0]
            if is_same_name(sent[0].name, self.character.name):
                self.on_take_stranger(form)

    def on_take_stranger(self, _form: Form) -> None:
        if sent := self.stranger:
            update = commands.Update(self.combatant.id, sent, overrule=True)
            self.do(update, msg("Update from a share code"))
        self._pasted = None

    def on_refuse_stranger(self, _form: Form) -> None:
        self._pasted = None
