"""Edits characters, items, talents, effects and settings, on a sheet or in the GM's console."""

import zlib
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from msgspec.structs import replace

from touban.kq import words
from touban.kq.build import Build, faults
from touban.kq.character import Usage
from touban.kq.effects import Buff, Effect, Stat, Talent, Trigger
from touban.kq.examples import example_items, example_talents
from touban.kq.items import Item
from touban.kq.mechanics.abilities import abilities
from touban.kq.mechanics.describing import describe, item_facts
from touban.kq.mechanics.gear import packed
from touban.kq.settings import Attribute, AttributeBonus
from touban.kq.skills import SKILLS, buff_name
from touban.kq.steps import numbered
from touban.text import Text, msg
from touban.ui.core.app import App
from touban.ui.dispatch.editor import RecordEditor
from touban.ui.forms.form import Form
from touban.ui.kq.forms import FORMS, SETTING_RULINGS, item_forms

_NEW_EFFECT = Effect(Stat.HIT, 10)
_ADD = msg("Add a row")


class Editor(RecordEditor[Any]):
    """Edits any record that holds KQ things. Only with `secrets` does it show what is hidden."""

    forms = FORMS
    rulings = SETTING_RULINGS
    skills = SKILLS
    words = words
    abilities = staticmethod(abilities)
    buff_name = staticmethod(buff_name)
    describe = staticmethod(describe)
    item_facts = staticmethod(item_facts)
    faults = staticmethod(faults)

    def __init__(
        self,
        app: App,
        read: Callable[[], Any],
        send: Callable[[Any, Text], object],
        name: str = "editor",
        *,
        secrets: bool = False,
    ) -> None:
        super().__init__(app, read, send, name)
        self.secrets = secrets

    def tidied(self, edited: Any) -> Any:
        unfit = isinstance(edited, Item) and edited.slot not in edited.slots
        return replace(edited, slot=None) if unfit else edited

    def at(self, path: str) -> Any:
        """A list comes with its ids, so that they are stored with any change to it."""
        value = super().at(path)
        return _with_ids(value) if isinstance(value, tuple) else value

    def keys(self, rows: tuple[Any, ...]) -> Iterable[object]:
        return map(_key, _with_ids(rows))

    def append(self, path: str, row: object, title: Text = _ADD) -> None:
        self.put(path, _with_ids((*self.at(path), row)), title)
        # Read back, as the rules may have given the row another id.
        self.opened = ".".join((path, *self.steps(self.at(path))[-1:]))

    def item_forms(self, item: Item) -> list[str]:
        return item_forms(item, secrets=self.secrets)

    def example_items(self) -> dict[str, Item]:
        return example_items(self.app.translate)

    def example_talents(self) -> dict[str, Talent]:
        return example_talents(self.app.translate)

    def on_add_effect(self, form: Form) -> None:
        self.append(form.text("at"), _NEW_EFFECT)

    def on_add_buff(self, form: Form) -> None:
        key = _unused("effect", {buff.key for buff in self.at(form.text("at"))})
        name = self.app.translate(msg("New effect"))
        self.append(form.text("at"), Buff(key, (_NEW_EFFECT,), (Trigger.ATTACK,), name=name))

    def on_add_item(self, form: Form) -> None:
        blank = Item(self.app.translate(msg("New item")))
        item = self.example_items().get(form.text("example"), blank)
        at = form.text("at")
        self.append(at, packed(self.at(at), item)[-1], msg("Add {name}", name=item.name))

    def on_add_talent(self, form: Form) -> None:
        blank = Talent(self.app.translate(msg("New talent")))
        talent = self.example_talents().get(form.text("example"), blank)
        taken = {each.name for each in self.at(form.text("at"))}
        self.append(form.text("at"), replace(talent, name=_unused(talent.name, taken)))

    def on_add_bonus(self, form: Form) -> None:
        """Start the list of effects for one level of one attribute."""
        bonus = AttributeBonus(Attribute(form.text("attribute")), int(form.text()), (_NEW_EFFECT,))
        self.append(form.text("at"), bonus)
        self.opened += f".effects.{self.steps(bonus.effects)[0]}"

    def on_skill(self, form: Form) -> None:
        """Add a skill, or take one away with its discount. Faults are shown, not refused."""
        build: Build = self.at(form.text("at"))
        skill = form.choice("value", msg("Skills"), SKILLS)
        discounts = tuple(each for each in build.discounts if each != skill)
        build = replace(build, skills=_toggled(build.skills, skill), discounts=discounts)
        self.put(form.text("at"), build, msg("Change the build"))

    def on_discount(self, form: Form) -> None:
        build: Build = self.at(form.text("at"))
        build = replace(build, discounts=_toggled(build.discounts, form.text()))
        self.put(form.text("at"), build, msg("Change the build"))


def _with_ids(rows: tuple[Any, ...]) -> tuple[Any, ...]:
    return numbered(rows) if rows and isinstance(rows[0], Effect | Talent | Item) else rows


def _key(row: Any) -> str:
    match row:
        case AttributeBonus():
            return f"{row.attribute}{row.level}"
        case Buff() | Usage():
            # A key may hold a talent's name, and so a dot.
            return f"{zlib.crc32(row.key.encode()):x}"
    return str(row.id)


def _toggled(chosen: tuple[str, ...], one: str) -> tuple[str, ...]:
    return tuple(each for each in chosen if each != one) if one in chosen else (*chosen, one)


def _unused(name: str, taken: set[str]) -> str:
    names = (f"{name} {number}" if number > 1 else name for number in count(1))
    return next(each for each in names if each not in taken)
