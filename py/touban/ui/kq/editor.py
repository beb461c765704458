"""Edits characters, items, talents, effects and settings, on a sheet or in the GM's console."""

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from touban.kq import words
from touban.kq.abilities import abilities
from touban.kq.build import Build, faults
from touban.kq.effects import Buff, Effect, Stat, Talent, Trigger
from touban.kq.examples import example_items, example_talents
from touban.kq.gear import packed
from touban.kq.items import Item
from touban.kq.settings import Attribute, AttributeBonus, Settings
from touban.kq.skills import SKILLS, buff_name
from touban.text import Text, msg
from touban.ui.core.screen import Part
from touban.ui.forms.fields import put, value_at
from touban.ui.forms.form import Form
from touban.ui.kq.forms import FORMS, SETTING_RULINGS, item_forms
from touban.ui.kq.status import describe

if TYPE_CHECKING:
    from touban.ui.core.app import App

_NEW_EFFECT = Effect(Stat.HIT, 10)


class Editor(Part):
    """Edits any record that holds KQ things; each control names its own dotted path, `at`.

    `read` gives the record, `keep` takes the result and a name for the step, and `name` is
    the editor's attribute on its screen. Only with `secrets` can it show what a player may not see.
    """

    forms = FORMS
    rulings = SETTING_RULINGS
    skills = SKILLS
    words = words
    abilities = staticmethod(abilities)
    buff_name = staticmethod(buff_name)
    describe = staticmethod(describe)
    faults = staticmethod(faults)

    def __init__(
        self,
        app: "App",
        read: Callable[[], Any],
        keep: Callable[[Any, Text], None],
        name: str = "editor",
        *,
        secrets: bool = False,
    ) -> None:
        super().__init__(app)
        self.name, self.secrets = name, secrets
        self._read, self._keep = read, keep
        self.opened = ""

    def is_open(self, path: str) -> bool:
        """One row is open at a time, with the rows that hold it."""
        return f"{self.opened}.".startswith(f"{path}.")

    def at(self, path: str) -> Any:
        return value_at(self._read(), path)

    def item_forms(self, item: Item) -> list[str]:
        return item_forms(item, secrets=self.secrets)

    def example_items(self) -> dict[str, Item]:
        return example_items(self.app.translate)

    def example_talents(self) -> dict[str, Talent]:
        return example_talents(self.app.translate)

    def on_open(self, form: Form) -> None:
        at = form.text("at")
        self.opened = at.rpartition(".")[0] if self.is_open(at) else at

    def on_set(self, form: Form) -> None:
        field = next(each for each in FORMS[form.text("form")] if each.path == form.text("field"))
        record = field.applied(self.at(form.text("at")), form)
        if isinstance(record, Item) and record.slot not in record.slots:
            record = replace(record, slot=None)
        self._put(form, record, msg("Edit: {field}", field=field.label))

    def on_remove(self, form: Form) -> None:
        rows, index = self.at(form.text("at")), int(form.text("index"))
        self._put(form, rows[:index] + rows[index + 1 :], msg("Remove a row"))
        self.opened = form.text("at")

    def on_add_effect(self, form: Form) -> None:
        self._append(form, _NEW_EFFECT)

    def on_add_buff(self, form: Form) -> None:
        key = _unused("effect", {buff.key for buff in self.at(form.text("at"))})
        name = self.app.translate(msg("New effect"))
        self._append(form, Buff(key, (_NEW_EFFECT,), (Trigger.ATTACK,), name=name))

    def on_add_item(self, form: Form) -> None:
        blank = Item(self.app.translate(msg("New item")))
        item = self.example_items().get(form.text("example"), blank)
        self._put(form, packed(self.at(form.text("at")), item), msg("Add {name}", name=item.name))
        self._open_last(form)

    def on_add_talent(self, form: Form) -> None:
        blank = Talent(self.app.translate(msg("New talent")))
        talent = self.example_talents().get(form.text("example"), blank)
        taken = {each.name for each in self.at(form.text("at"))}
        self._append(form, replace(talent, name=_unused(talent.name, taken)))

    def on_add_bonus(self, form: Form) -> None:
        """Start the list of effects for one level of one attribute."""
        settings: Settings = self.at(form.text("at"))
        bonus = AttributeBonus(Attribute(form.text("attribute")), int(form.text()), (_NEW_EFFECT,))
        settings = replace(settings, attribute_bonuses=(*settings.attribute_bonuses, bonus))
        self._put(form, settings, msg("Add a row"))
        last = len(settings.attribute_bonuses) - 1
        self.opened = f"{form.text('at')}.attribute_bonuses.{last}.effects.0"

    def on_skill(self, form: Form) -> None:
        """Add a skill, or take one away with its discount. Faults are shown, not refused."""
        build: Build = self.at(form.text("at"))
        skill = form.choice("value", msg("Skills"), SKILLS)
        discounts = tuple(each for each in build.discounts if each != skill)
        build = replace(build, skills=_toggled(build.skills, skill), discounts=discounts)
        self._put(form, build, msg("Change the build"))

    def on_discount(self, form: Form) -> None:
        build: Build = self.at(form.text("at"))
        build = replace(build, discounts=_toggled(build.discounts, form.text()))
        self._put(form, build, msg("Change the build"))

    def _append(self, form: Form, row: object) -> None:
        self._put(form, (*self.at(form.text("at")), row), msg("Add a row"))
        self._open_last(form)

    def _open_last(self, form: Form) -> None:
        at = form.text("at")
        self.opened = f"{at}.{len(self.at(at)) - 1}"

    def _put(self, form: Form, value: object, label: Text) -> None:
        self._keep(put(self._read(), form.text("at").removeprefix("."), value), label)


def _toggled(chosen: tuple[str, ...], one: str) -> tuple[str, ...]:
    return tuple(each for each in chosen if each != one) if one in chosen else (*chosen, one)


def _unused(name: str, taken: set[str]) -> str:
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)
