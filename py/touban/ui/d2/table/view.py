"""What the roster, the turn bar and the grid show, worked out from one state of the fight."""

from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from touban.d2.describing import fate_label
from touban.d2.fight.attack.gear_damage import SUNDER_NAMES
from touban.d2.fight.attack.spin import SPIN_SUMMARY, spin_cost, why_cannot_spin
from touban.d2.fight.move import Attempt
from touban.d2.fight.space.board import box_of
from touban.d2.fight.state import SIDE_NAMES, Combatant, Encounter
from touban.d2.fight.turns import economy
from touban.d2.mechanics.death import LIFE_NAMES
from touban.d2.mechanics.reserves import list_points
from touban.d2.stats import CHECK_NAMES, RESERVES, STAT_NAMES
from touban.d2.statuses.conditions import rule_of, status_label
from touban.d2.statuses.stances import STANCES
from touban.d2.statuses.states import AnyCondition, Condition, Life, Stance
from touban.d2.turn import Plan
from touban.grid.tiles import Box
from touban.link.d2.questions import guard_checks
from touban.text import Text, msg, msg_in
from touban.ui.d2.table.declaring import options
from touban.ui.d2.table.map import drawing
from touban.ui.d2.table.map.areas import areas
from touban.ui.gm.initials import initials, type_size


class Badge(Struct, frozen=True):
    text: Text
    tone: str
    hint: Text | None = None
    condition: AnyCondition | None = None


class RosterRow(Struct, frozen=True):
    """Equal rows draw alike. `ties` word the conditions that concern someone else."""

    combatant: Combatant
    initials: str
    active: bool
    targeted: bool
    focused: bool
    ties: tuple[tuple[AnyCondition, Text], ...]

    @property
    def box(self) -> Box:
        return box_of(self.combatant)

    @property
    def marks(self) -> list[Condition | None]:
        """The conditions drawn on its token. One None stands for all that are not the book's."""
        character = self.combatant.character
        had = () if character.gone else (status.condition for status in character.statuses)
        return list(dict.fromkeys(each if isinstance(each, Condition) else None for each in had))

    def badges(self, *, counts: bool = True) -> Iterator[Badge]:
        """List what marks the combatant. A seat does not know the `counts` of another's dying."""
        combatant, character, ties = self.combatant, self.combatant.character, dict(self.ties)
        if combatant.hidden:
            yield Badge(msg_in("token", "Hidden"), "muted")
        if character.fate.life is not Life.ALIVE:
            yield Badge(
                fate_label(character.fate) if counts else LIFE_NAMES[character.fate.life], "danger"
            )
        if character.gone:
            return
        if character.stance is not Stance.NONE:
            stance = STANCES[character.stance]
            yield Badge(stance.name, "good", stance.summary)
        for status in character.statuses:
            rule = rule_of(status.condition)
            wording = ties.get(status.condition) or status_label(status)
            yield Badge(
                wording, "warn" if rule.from_move else "danger", rule.summary, status.condition
            )
        for part in combatant.parts:
            wording = msg("{label}: {value}", label=part.name, value=part.damage)
            yield Badge(wording, "danger" if part.destroyed else "muted")
        if character.advantage:
            yield Badge(msg("advantage {amount}", amount=f"{character.advantage:+}"), "muted")
        if combatant.turn.plan is Plan.READY:
            yield Badge(msg("Waiting"), "good")
        if combatant.reacted:
            yield Badge(msg("Reaction used"), "muted")


class TableView:
    """`focus` is the combatant that the panel is about, and `attempt` the move being declared."""

    drawing = drawing
    options = options
    economy = economy
    reserves = RESERVES
    stat_names = STAT_NAMES
    check_names = CHECK_NAMES
    side_names = SIDE_NAMES
    sunder_names = SUNDER_NAMES
    spin_summary = SPIN_SUMMARY
    type_size = staticmethod(type_size)
    list_points = staticmethod(list_points)
    guard_checks = staticmethod(guard_checks)
    spin_cost = staticmethod(spin_cost)
    why_cannot_spin = staticmethod(why_cannot_spin)

    def __init__(self, encounter: Encounter, attempt: Attempt | None) -> None:
        self.encounter = encounter
        self.attempt = attempt
        self.active = encounter.get(encounter.active) if encounter.active else None
        self.focus: Combatant | None = None
        self.turn = encounter.active

    @property
    def key(self) -> object:
        """All that the rows are made from."""
        return self.encounter, self.attempt and self.attempt.targets, self.focus, self.turn

    def areas(self) -> dict[str, str]:
        return areas(self.encounter, self.focus, self.attempt)

    @cached_property
    def names(self) -> dict[int, Text | str]:
        return {each.id: each.label for each in self.encounter.combatants}

    @cached_property
    def rows(self) -> list[RosterRow]:
        everyone = self.encounter.combatants
        targets = {each.id for each in self.attempt.targets} if self.attempt else ()
        names = tuple(each.character.name for each in everyone)
        held = {each.holding for each in everyone}
        active, focus = self.turn, self.focus and self.focus.id
        return [
            RosterRow(
                each,
                letters,
                each.id == active,
                each.id in targets,
                each.id == focus,
                tuple(self._ties(each))
                if each.holding or each.aiming_at or each.fears or each.id in held
                else (),
            )
            for each, letters in zip(everyone, initials(names), strict=True)
        ]

    @property
    def waiting(self) -> list[Combatant]:
        return [
            each
            for each in self.encounter.combatants
            if each.turn.plan is Plan.READY and each.standing and each is not self.active
        ]

    def _ties(self, combatant: Combatant) -> Iterator[tuple[AnyCondition, Text]]:
        names = self.names
        if combatant.holding:
            yield Condition.HOLDING, msg("Holds {name}", name=names[combatant.holding])
        if holders := tuple(each.label for each in self.encounter.holders(combatant.id)):
            yield Condition.HELD, msg("Held by {name}", name=holders)
        if combatant.aiming_at:
            yield Condition.AIMED, msg("Aims at {name}", name=names[combatant.aiming_at])
        if combatant.fears:
            yield Condition.FEAR, msg("Fears {name}", name=names[combatant.fears])
