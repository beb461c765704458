"""Kinds of form field, each able to show a stored value and to read a typed one."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, ClassVar

from msgspec import Struct
from msgspec.structs import replace

from touban.errors import FieldError
from touban.text import Text, msg
from touban.typed import write_number
from touban.ui.forms.form import Form


class Field(Struct, frozen=True):
    """`path` is the dotted way from a record to the value. `control` picks the template's input."""

    control: ClassVar[str]
    path: str
    label: Text

    def shown(self, record: object) -> object:
        return value_at(record, self.path)

    def read(self, form: Form, current: Any) -> object:
        raise NotImplementedError

    def applied(self, record: Any, form: Form) -> Any:
        return put(record, self.path, self.read(form, value_at(record, self.path)))


class Words(Field, frozen=True):
    control = "text"
    longest: int

    def read(self, form: Form, current: str) -> str:
        return form.words("value", self.label, self.longest)


class Lines(Words, frozen=True):
    control = "textarea"


class Whole(Field, frozen=True):
    """An `optional` number is None when left blank."""

    control = "number"
    high: int
    low: int = 0
    optional: bool = False

    def shown(self, record: object) -> object:
        number = value_at(record, self.path)
        return "" if number is None else number

    def read(self, form: Form, current: int | None) -> int | None:
        if self.optional and not form.text().strip():
            return None
        return form.whole("value", self.label, self.low, self.high)


class Measure(Field, frozen=True):
    """Typed in a large unit, such as kilograms, and stored in `parts` of it."""

    control = "number"
    parts: int
    high: int
    low: int = 0

    def shown(self, record: object) -> str:
        return write_number(Fraction(value_at(record, self.path), self.parts))

    def read(self, form: Form, current: int) -> int:
        bounds = Fraction(self.low, self.parts), Fraction(self.high, self.parts)
        stored = form.number("value", self.label, *bounds) * self.parts
        if stored.denominator != 1:
            step = write_number(Fraction(1, self.parts))
            raise FieldError(self.label, msg("use steps of {step}", step=step))
        return int(stored)


class Flag(Field, frozen=True):
    control = "check"

    def read(self, form: Form, current: bool) -> bool:
        return form.flag()


class Choice(Field, frozen=True):
    control = "select"
    options: Mapping[Any, Text]

    def read(self, form: Form, current: Any) -> object:
        by_name = {str(option): option for option in self.options}
        return by_name[form.choice("value", self.label, by_name)]


class Several(Field, frozen=True):
    control = "checks"
    options: Mapping[Any, Text]

    def read(self, form: Form, current: tuple[Any, ...]) -> tuple[Any, ...]:
        ticked = form.choice("option", self.label, self.options)
        return tuple(
            option
            for option in self.options
            if (form.flag() if option is ticked else option in current)
        )


def value_at(record: Any, path: str) -> Any:
    for step in filter(None, path.split(".")):
        record = record[int(step)] if isinstance(record, tuple) else getattr(record, step)
    return record


def put(record: Any, path: str, value: object) -> Any:
    """A copy of a record with another value at a dotted path, in which a number picks a row."""
    if not path:
        return value
    step, _, rest = path.partition(".")
    inner = put(value_at(record, step), rest, value)
    if isinstance(record, tuple):
        return (*record[: int(step)], inner, *record[int(step) + 1 :])
    return replace(record, **{step: inner})
