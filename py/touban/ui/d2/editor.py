"""Edits any character: a sheet's own, or a combatant at the GM's table."""

import zlib
from collections.abc import Iterable, Iterator
from itertools import count
from typing import Any

from msgspec import json
from msgspec.structs import replace

from touban.d2 import gear
from touban.d2.character import ROLE_NAMES, Character
from touban.d2.describing import technique_summary
from touban.d2.mechanics.death import restated
from touban.d2.riders import Does, OwnRider
from touban.d2.rulebook.terms import STAT_TERMS
from touban.d2.samples.techniques import starter_techniques
from touban.d2.size import SIZE_NOTATION
from touban.d2.stats import CHECK_NAMES, SPENDABLE, STAT_NAMES, Stat
from touban.d2.statuses.conditions import rule_of
from touban.d2.statuses.redefining import check_unused, redefined
from touban.d2.statuses.states import OwnCondition, PoolChange
from touban.fields import Field
from touban.text import Text, msg, msg_in
from touban.ui.d2 import rider_fields
from touban.ui.dispatch.editor import RecordEditor
from touban.ui.forms.fields import applied
from touban.ui.forms.form import Form

_NAME = Field("name", msg("Name"))
_NOTES = Field("notes", msg("Notes"), note=True)
_WEIGHT = Field("grams", msg("Weight (kg)"), parts=1000)
_HELD = Field("held", msg("In hand"))
_EDGE = Field("edge", msg("Sharp or blunt"), gear.EDGE_NAMES)
_GEAR = (
    _NAME,
    Field("dice", msg("Dice"), dice=True),
    Field("breaks", msg("Layers of damage"), tally=True),
    _WEIGHT,
)

FORMS: dict[str, tuple[Field, ...]] = {
    "name": (_NAME,),
    "stats": tuple(Field(f"stats.{stat}", STAT_NAMES[stat], dice=True) for stat in Stat),
    "body": (
        Field("role", msg("Kind of character"), ROLE_NAMES),
        Field("size", msg("Size in tiles (2 or 2x3)"), notation=SIZE_NOTATION),
        Field("size.counts_as", msg("Size class, if overruled")),
        Field("evasion", msg("Evasion, if not speed"), dice=True),
        Field("hands", msg_in("d2", "Hands")),
        Field("mount_size", msg("Mount’s size in tiles"), notation=SIZE_NOTATION),
        Field("flies", msg("Can fly")),
    ),
    "notes": (_NOTES,),
    "weapons": (
        *_GEAR,
        Field("heft", msg("Weight class"), gear.HEFT_NAMES),
        _EDGE,
        Field("reach_cm", msg("Reach or range (m)"), parts=100),
        Field("hands", msg("Grip"), {1: msg("One hand"), 2: msg("Two hands")}),
        Field("force", msg("Stat rolled"), gear.FORCE_NAMES),
        _HELD,
        Field("traits", msg("Traits that moves need"), gear.TRAIT_NAMES),
    ),
    "shield": (*_GEAR, _HELD),
    "armour": _GEAR,
    "magic_armour": _GEAR,
    "techniques": (
        _NAME,
        Field("affects", msg("Used on"), gear.AFFECTS_NAMES),
        Field("rolls", msg("Stat rolled"), gear.FORCE_NAMES),
        Field("deals", msg("Damage type"), gear.FORCE_NAMES),
        _EDGE,
        *(Field(f"cost.{stat}", msg("{stat} cost", stat=STAT_NAMES[stat])) for stat in SPENDABLE),
        Field("range_cm", msg("Range (m), if limited"), parts=100),
        Field("most_targets", msg("Most targets, if limited")),
        Field("radius_cm", msg("Area size (m), if any"), parts=100),
        Field("area", msg("Shape of the area"), gear.AREA_NAMES),
        Field("harms", msg("Deals damage")),
        Field("direct", msg("Direct damage")),
        Field("skips_hit", msg("Skips the hit roll")),
        Field("uses_weapon", msg("Adds weapon dice")),
        Field(
            "projectile",
            msg("Projectile"),
            {
                None: msg("If direct and rolled to hit"),
                True: msg("Is a projectile"),
                False: msg("Is no projectile"),
            },
        ),
        _NOTES,
    ),
    "own_conditions": rider_fields.CONDITION_FIELDS,
    "changes": rider_fields.CHANGE_FIELDS,
    "immunities": rider_fields.IMMUNITY_FIELDS,
    "inventory": (_NAME, Field("quantity", msg("Quantity"), tally=True), _WEIGHT),
    "adjustments": (
        _NAME,
        Field("dice", msg("Dice"), dice=True),
        Field("check", msg("Pool"), {None: msg("Every pool"), **CHECK_NAMES}),
    ),
}

_NEW_ROWS = {
    "weapons": gear.Weapon(),
    "techniques": gear.Technique(),
    "inventory": gear.Item(),
    "adjustments": gear.Adjustment(),
    "own_conditions": OwnCondition(),
    "riders": rider_fields.NEW_RIDERS[Does.GIVE],
    "changes": PoolChange(),
}


def _unused(technique: gear.Technique) -> Iterator[str]:
    """The fields that the technique's other fields leave without meaning."""
    if technique.friendly:
        yield from ("deals", "harms", "skips_hit", "uses_weapon", "projectile")
    if not technique.deals_damage:
        yield from ("edge", "direct")
    if technique.affects is gear.Affects.SELF:
        yield from ("range_cm", "most_targets", "radius_cm", "area")
    yield "most_targets" if technique.radius_cm else "area"
    if technique.radius_cm and technique.area is not gear.AreaShape.BURST:
        yield "range_cm"


def _key(row: Any) -> object:
    """A condition is known by its name's key, and a rider or a change to pools by all it says."""
    if isinstance(row, OwnRider | PoolChange):
        return f"{zlib.crc32(json.encode(row)):x}"
    return str(row) if isinstance(row, OwnCondition) else row.id


class Editor(RecordEditor[Character]):
    forms = FORMS
    gear = gear
    stat_terms = STAT_TERMS
    rule_of = staticmethod(rule_of)
    summary = staticmethod(technique_summary)

    @property
    def starters(self) -> dict[str, gear.Technique]:
        return starter_techniques(self.app.translate)

    def keys(self, rows: tuple[Any, ...]) -> Iterable[object]:
        return map(_key, rows)

    def fields_at(self, form: str, path: str) -> tuple[Field, ...]:
        if form == "riders":
            owner, known = self.at(path.rsplit(".", 2)[0]), self.read().known_conditions
            friendly = isinstance(owner, gear.Technique) and owner.friendly
            return rider_fields.rider_fields(self.at(path), known, friendly=friendly)
        return FORMS[form]

    def shown(self, form: str, path: str) -> tuple[Field, ...]:
        """The fields that the row at a path has a use for."""
        unused = set(_unused(self.at(path))) if form == "techniques" else ()
        return tuple(each for each in self.fields_at(form, path) if each.path not in unused)

    def tidied(self, edited: Any) -> Any:
        return restated(self.read(), edited) if isinstance(edited, Character) else edited

    def changed(self, path: str, value: object) -> Character:
        before, after = self.read(), super().changed(path, value)
        if len(after.own_conditions) < len(before.own_conditions):
            for gone in set(before.own_conditions).difference(after.own_conditions):
                check_unused(before, gone)
            return after
        for old, new in zip(before.own_conditions, after.own_conditions, strict=False):
            if old != new:
                return redefined(before, old, new)
        shrunk = after.unused_id < before.unused_id
        return replace(after, ids_retired=before.unused_id) if shrunk else after

    def put(self, path: str, value: object, title: Text) -> None:
        super().put(path, value, title)
        if isinstance(value, OwnCondition):
            self.opened = f"own_conditions.#{value}"  # It may have a new name.

    def on_add(self, form: Form) -> None:
        """Add a row to the list at the path `rows`."""
        character, path = self.read(), form.text("rows")
        row = _NEW_ROWS[path.rpartition(".")[2]]
        if path == "weapons" and character.free_hands and not character.held_weapons:
            row = gear.Weapon(held=True)
        elif path == "own_conditions":
            taken = set(map(str, character.known_conditions))
            names = (self.app.translate(msg("Condition {n}", n=n)) for n in count(1))
            row = next(each for each in map(OwnCondition, names) if str(each) not in taken)
        elif path.endswith("riders") and getattr(
            self.at(path.rpartition(".")[0]), "friendly", False
        ):
            row = rider_fields.NEW_RIDERS[Does.HEAL]
        self._add(path, row)

    def on_start_from(self, form: Form) -> None:
        """Add a starter technique, with the conditions that it gives, so they can be edited."""
        character, starter = self.read(), self.starters[form.text()]
        written = {str(each): each for each in character.own_conditions}
        riders = tuple(
            replace(each, condition=written.setdefault(str(each.condition), each.condition))
            if isinstance(each.condition, OwnCondition)
            else each
            for each in starter.riders
        )
        starter = replace(starter, riders=riders, id=character.unused_id)
        techniques, conditions = (*character.techniques, starter), tuple(written.values())
        added = self.changed("techniques", techniques)
        known = super().changed("own_conditions", conditions).own_conditions
        self.put("", replace(added, own_conditions=known), msg("Add a row"))
        self._go_to(f"techniques.#{starter.id}")

    def on_rider_kind(self, form: Form) -> None:
        """Start a rider afresh as another kind, keeping what sets it off and whom it is on."""
        at = form.text("at")
        old = applied(rider_fields.DOES, self.at(at), form)
        new = rider_fields.NEW_RIDERS[old.does]
        kept = replace(new, when=old.when, margin=old.margin, on_self=old.on_self)
        self.put(at, kept, msg("Edit: {field}", field=rider_fields.DOES.label))

    def _add(self, path: str, row: object) -> None:
        if isinstance(row, gear.Weapon | gear.Technique | gear.Item | gear.Adjustment):
            row = replace(row, id=self.read().unused_id)
        rows = (*self.at(path), row)
        self.put(path, rows, msg("Add a row"))
        self._go_to(f"{path}.{self.steps(rows)[-1]}")

    def _go_to(self, row: str) -> None:
        self.opened = row
        self.app.host.focus(f"[data-field][data-at='{row}']")

    def on_add_shield(self, _form: Form) -> None:
        self.put("shield", gear.Shield(held=self.read().free_hands > 0), msg("Add a shield"))
        self.app.host.focus("[data-at=shield]")

    def on_remove_shield(self, _form: Form) -> None:
        self.put("shield", None, msg("Remove the shield"))
