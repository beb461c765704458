"""Edits any character: a sheet's own, or a combatant at the GM's table."""

from typing import Any

from msgspec.structs import replace

from touban.d2 import gear
from touban.d2.character import MAX_ROWS, ROLE_NAMES, Character
from touban.d2.death import restated
from touban.d2.rulebook.terms import STAT_TERMS
from touban.d2.size import SIZE_NOTATION
from touban.d2.stats import CHECK_NAMES, SPENDABLE, STAT_NAMES, Stat
from touban.errors import InputError
from touban.fields import Field
from touban.text import msg, msg_in
from touban.ui.dispatch.editor import RecordEditor
from touban.ui.forms.form import Form

_NAME = Field("name", msg("Name"))
_NOTES = Field("notes", msg("Notes"), note=True)
_WEIGHT = Field("grams", msg("Weight (kg)"), parts=1000)
_HELD = Field("held", msg("In hand"))
_EDGE = Field("edge", msg("Sharp or blunt"), gear.EDGE_NAMES)
_GEAR = (
    _NAME,
    Field("dice", msg("Dice"), dice=True),
    Field("breaks", msg("Layers of damage")),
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
        Field("rolls", msg("Stat rolled"), gear.FORCE_NAMES),
        Field("deals", msg("Damage type"), gear.FORCE_NAMES),
        _EDGE,
        *(Field(f"cost.{stat}", msg("{stat} cost", stat=STAT_NAMES[stat])) for stat in SPENDABLE),
        Field("radius_cm", msg("Area radius (m), if any"), parts=100),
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
    "inventory": (_NAME, Field("quantity", msg("Quantity")), _WEIGHT),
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
}


class Editor(RecordEditor[Character]):
    forms = FORMS
    stat_terms = STAT_TERMS

    def tidied(self, edited: Any) -> Any:
        return restated(self.read(), edited) if isinstance(edited, Character) else edited

    def on_add(self, form: Form) -> None:
        character, name = self.read(), form.text("rows")
        count, row = len(self.at(name)), _NEW_ROWS[name]
        if count >= MAX_ROWS:
            raise InputError(msg("A list holds at most {n} rows.", n=MAX_ROWS))
        if name == "weapons" and character.free_hands and not character.held_weapons:
            row = gear.Weapon(held=True)
        step = str(count)
        if isinstance(row, gear.Weapon | gear.Technique):
            row, step = replace(row, id=character.unused_id), f"#{character.unused_id}"
        self.append(name, row)
        self.app.host.focus(f"[data-at='{name}.{step}']")

    def changed(self, path: str, value: object) -> Character:
        before, after = self.read(), super().changed(path, value)
        shrunk = after.unused_id < before.unused_id
        return replace(after, ids_retired=before.unused_id) if shrunk else after

    def on_add_shield(self, _form: Form) -> None:
        self.put("shield", gear.Shield(held=self.read().free_hands > 0), msg("Add a shield"))
        self.app.host.focus("[data-at=shield]")

    def on_remove_shield(self, _form: Form) -> None:
        self.put("shield", None, msg("Remove the shield"))
