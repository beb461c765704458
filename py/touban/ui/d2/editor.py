"""Edits any character: a sheet's own, or a combatant at the GM's table."""

from typing import Any

from msgspec.structs import replace

from touban.d2 import gear
from touban.d2.character import MAX_HANDS, MAX_ROWS, ROLE_NAMES, Character
from touban.d2.death import restated
from touban.d2.rulebook.terms import STAT_TERMS
from touban.d2.size import MAX_TILES, Size, read_size
from touban.d2.stats import CHECK_NAMES, MAX_NAME, MAX_NOTES, MAX_STAT, SPENDABLE, STAT_NAMES, Stat
from touban.errors import InputError
from touban.text import msg, msg_in
from touban.ui.dispatch.editor import RecordEditor
from touban.ui.forms.fields import (
    Choice,
    Field,
    Flag,
    Lines,
    Measure,
    Several,
    Whole,
    Words,
)
from touban.ui.forms.form import Form


class Tiles(Field, frozen=True):
    control = "text"

    def read(self, form: Form, current: Size) -> Size:
        return replace(read_size(form.text(), self.label), counts_as=current.counts_as)


_NAME = Words("name", msg("Name"), MAX_NAME)
_NOTES = Lines("notes", msg("Notes"), MAX_NOTES)
_WEIGHT = Measure("grams", msg("Weight (kg)"), 1000, gear.MAX_GRAMS)
_HELD = Flag("held", msg("In hand"))
_EDGE = Choice("edge", msg("Sharp or blunt"), gear.EDGE_NAMES)
_GEAR = (
    _NAME,
    Whole("dice", msg("Dice"), MAX_STAT),
    Whole("breaks", msg("Layers of damage"), high=gear.MAX_BREAKS),
    _WEIGHT,
)

FORMS: dict[str, tuple[Field, ...]] = {
    "name": (_NAME,),
    "stats": tuple(Whole(f"stats.{stat}", STAT_NAMES[stat], MAX_STAT) for stat in Stat),
    "body": (
        Choice("role", msg("Kind of character"), ROLE_NAMES),
        Tiles("size", msg("Size in tiles (2 or 2x3)")),
        Whole("size.counts_as", msg("Size class, if overruled"), MAX_TILES, 1, optional=True),
        Whole("evasion", msg("Evasion, if not speed"), MAX_STAT, optional=True),
        Whole("hands", msg_in("d2", "Hands"), high=MAX_HANDS),
        Tiles("mount_size", msg("Mount’s size in tiles")),
        Flag("flies", msg("Can fly")),
    ),
    "notes": (_NOTES,),
    "weapons": (
        *_GEAR,
        Choice("heft", msg("Weight class"), gear.HEFT_NAMES),
        _EDGE,
        Measure("reach_cm", msg("Reach or range (m)"), 100, gear.MAX_REACH_CM),
        Choice("hands", msg("Grip"), {1: msg("One hand"), 2: msg("Two hands")}),
        Choice("force", msg("Stat rolled"), gear.FORCE_NAMES),
        _HELD,
        Several("traits", msg("Traits that moves need"), gear.TRAIT_NAMES),
    ),
    "shield": (*_GEAR, _HELD),
    "armour": _GEAR,
    "magic_armour": _GEAR,
    "techniques": (
        _NAME,
        Choice("rolls", msg("Stat rolled"), gear.FORCE_NAMES),
        Choice("deals", msg("Damage type"), gear.FORCE_NAMES),
        _EDGE,
        *(
            Whole(f"cost.{stat}", msg("{stat} cost", stat=STAT_NAMES[stat]), MAX_STAT)
            for stat in SPENDABLE
        ),
        Measure("radius_cm", msg("Area radius (m), if any"), 100, gear.MAX_REACH_CM),
        Flag("direct", msg("Direct damage")),
        Flag("skips_hit", msg("Skips the hit roll")),
        Flag("uses_weapon", msg("Adds weapon dice")),
        Choice(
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
    "inventory": (_NAME, Whole("quantity", msg("Quantity"), high=gear.MAX_QUANTITY), _WEIGHT),
    "adjustments": (
        _NAME,
        Whole("dice", msg("Dice"), MAX_STAT, -MAX_STAT),
        Choice("check", msg("Pool"), {None: msg("Every pool"), **CHECK_NAMES}),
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
        self.append(name, row)
        self.app.host.focus(f"[data-at='{name}.{count}']")

    def on_add_shield(self, _form: Form) -> None:
        self.put("shield", gear.Shield(held=self.read().free_hands > 0), msg("Add a shield"))
        self.app.host.focus("[data-at=shield]")

    def on_remove_shield(self, _form: Form) -> None:
        self.put("shield", None, msg("Remove the shield"))
