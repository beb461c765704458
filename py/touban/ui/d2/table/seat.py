"""One combatant opened up: its sheet, and all else that the fight keeps about it."""

from collections.abc import Sequence

from touban.d2 import commands as sheet_commands
from touban.d2.character import MAX_HP, Character
from touban.d2.fight import commands
from touban.d2.fight.commands import Amend, Tie
from touban.d2.fight.state import (
    MAX_ACTIONS,
    MAX_COMBATANTS,
    MAX_COUNT,
    SIDE_NAMES,
    Combatant,
    Plan,
)
from touban.d2.fight.turns.economy import PLAN_NAMES
from touban.d2.movement import Pace
from touban.d2.settings import Settings
from touban.d2.stats import CHECK_NAMES, Check
from touban.d2.upkeep import restored
from touban.errors import InputError
from touban.saves.codes import read_codes
from touban.saves.kinds.d2_character import KIND
from touban.text import Text, msg
from touban.ui.core.screen import Part
from touban.ui.d2.play import Play
from touban.ui.d2.table.fight import Fight
from touban.ui.forms.fields import Choice, Field, Flag, Measure, Whole, put
from touban.ui.forms.form import Form

AMENDABLE: tuple[Field, ...] = (
    Choice("side", msg("Side"), SIDE_NAMES),
    Choice(
        "pace",
        msg("Combat zone"),
        {Pace.COMBAT: msg("Inside"), Pace.APPROACH: msg("Outside")},
    ),
    Choice("turn.plan", msg("Turn spent on"), {Plan.NORMAL: msg("Move and action"), **PLAN_NAMES}),
    Whole("turn.actions", msg("Actions left"), high=MAX_ACTIONS),
    Measure("turn.moved_cm", msg("Metres moved"), 100, MAX_COUNT),
    Flag("turn.stopped", msg("Move has ended")),
    Flag("turn.brace_used", msg("Brace has struck")),
    Flag("reacted", msg("Reaction used")),
)
PART_FIELDS = (
    Whole("damage", msg("Damage taken"), high=MAX_COUNT),
    Whole("limit", msg("Destroyed at damage"), high=MAX_HP),
)
TIE_NAMES = {Tie.HOLDING: msg("Holds"), Tie.AIMING_AT: msg("Aims at"), Tie.FEARS: msg("Fears")}


class Seat(Part):
    """Stands in for a saved character, so that a sheet's controls work on a combatant."""

    amendable = AMENDABLE
    part_fields = PART_FIELDS
    tie_names = TIE_NAMES

    def __init__(self, fight: Fight) -> None:
        super().__init__(fight.app)
        self.fight = fight
        self.who: int | None = None
        self.page = "state"

    @property
    def combatant(self) -> Combatant:
        """The one who was picked, or else the one whose turn it is."""
        fight = self.fight
        picked = fight.find(self.who) or fight.find(fight.encounter.active)
        return picked or fight.encounter.combatants[0]

    @property
    def value(self) -> Character:
        return self.combatant.character

    @property
    def revision(self) -> int:
        return self.fight.document.revision

    def commit(self, value: Character, label: Text, events: Sequence[Text] = ()) -> None:
        self.do(commands.Replace(self.combatant.id, value), label)

    def do(self, command: commands.Command, label: Text) -> None:
        self.fight.do(command, msg("{label}: {value}", label=self.combatant.label, value=label))

    def on_page(self, form: Form) -> None:
        self.page = form.text()

    def on_amend(self, form: Form) -> None:
        field = next(each for each in AMENDABLE if each.path == form.text("field"))
        amended, name = field.applied(self.combatant, form), field.path.partition(".")[0]
        self.do(Amend(amended.id, **{name: getattr(amended, name)}), field.label)

    def on_part(self, form: Form) -> None:
        field = next(each for each in PART_FIELDS if each.path == form.text("field"))
        parts, index = self.combatant.parts, form.text("index")
        changed = put(parts, index, field.applied(parts[int(index)], form))
        self.do(Amend(self.combatant.id, parts=changed), field.label)

    def on_heal_part(self, form: Form) -> None:
        parts, index = self.combatant.parts, int(form.text("index"))
        amend = Amend(self.combatant.id, parts=parts[:index] + parts[index + 1 :])
        self.do(amend, msg("Remove {name}", name=parts[index].name))

    def on_link(self, form: Form) -> None:
        tie = Tie(form.text("tie"))
        other = self.fight.named(form, "value").id if form.text() else None
        self.do(commands.Link(self.combatant.id, tie, other), TIE_NAMES[tie])

    def on_initiative(self, form: Form) -> None:
        label = CHECK_NAMES[Check.INITIATIVE]
        total = form.whole("value", label, 0, MAX_COUNT)
        self.do(commands.SetInitiative(self.combatant.id, total), label)

    def on_reorder(self, form: Form) -> None:
        label = msg("Place in the order")
        place = form.whole("value", label, 1, len(self.fight.encounter.combatants))
        self.do(commands.Reorder(self.combatant.id, place - 1), label)

    def on_give_turn(self, _form: Form) -> None:
        self.do(commands.SetTurn(self.combatant.id), msg("Give the turn"))

    def on_clone(self, form: Form) -> None:
        copies = form.whole("copies", msg("Copies"), 1, MAX_COMBATANTS)
        self.do(commands.Clone(self.combatant.id, copies), msg("Clone ×{n}", n=copies))

    def on_remove(self, _form: Form) -> None:
        self.do(commands.Remove(self.combatant.id), msg("Remove from the fight"))

    def on_keep(self, _form: Form) -> None:
        """Keep an unhurt copy among the saved characters, where an NPC joins the bestiary."""
        self.app.library.create(KIND, restored(self.value))
        self.app.tell(msg("Saved “{name}” for other fights.", name=self.value.label))

    def on_share(self, _form: Form) -> None:
        self.app.copy(self.fight.code_of(self.value))

    def on_take_code(self, form: Form) -> None:
        if form.text().strip():
            sent = [each.value for each in read_codes(form.text()) if each.kind is KIND]
            if len(sent) != 1:
                raise InputError(msg("Paste the code of exactly one d2 character."))
            self.commit(sent[0], msg("Update from a share code"))


class SeatPlay(Play):
    """The sheet's own controls, with their commands sent through the fight."""

    def __init__(self, seat: Seat) -> None:
        super().__init__(seat.app, seat)
        self._seat = seat

    @property
    def settings(self) -> Settings:
        return self._seat.fight.encounter.settings

    def _do(self, command: sheet_commands.Command, label: Text) -> None:
        self._seat.do(commands.Edit(self._seat.combatant.id, command), label)
