"""One model of a record's fields, for editors, the console's forms and spreadsheet columns.

A `Field` gives a value its words. What it may hold is read from the type of its record, so no
form accepts what a save would refuse.
"""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from types import NoneType
from typing import Annotated, Any, Literal, TypeAlias, TypeVar, get_args, get_origin

from msgspec import Meta, Struct, structs

from touban.errors import FieldError
from touban.text import LANGUAGES, Text, Translator, msg, translator
from touban.typed import bare, excerpt, fold, read_dice, read_int, read_number, write_number

Record = TypeVar("Record")
Control: TypeAlias = Literal["text", "note", "number", "flag", "choice", "choices"]

_LIST_SEPARATOR = re.compile("[,，、;；/／|\n]")
_YES_OR_NO = {True: msg("Yes"), False: msg("No")}
_YES_OR_NO_ALIASES = {True: "y 1 on ✓ ✔ 有", False: "n 0 - 無 无"}


class Shape(Struct, frozen=True):
    """What a type allows. `each` is the shape of a tuple's items, and `longest` bounds a length."""

    type: Any
    optional: bool = False
    low: int | None = None
    high: int | None = None
    longest: int | None = None
    each: "Shape | None" = None


class Notation(Struct, frozen=True):
    """How a value with a spelling of its own, such as the size `2x3`, is read and written.

    `onto` takes the old value and the one read, and keeps what the spelling leaves out.
    """

    read: Callable[[str, Text], Any]
    write: Callable[[Any, Translator], str]
    onto: Callable[[Any, Any], Any] = lambda _, new: new


class Field(Struct, frozen=True, eq=False):
    """A value at a dotted `path` from its record, in which a number picks a row.

    `options` name the values to choose from, and `synonyms` add spellings, separated by spaces.
    A number is typed in a large unit, such as metres, and stored in `parts` of it; a `rough` one
    drops what is finer. `low` and `high` narrow its type's range. `dice` also takes a count written
    as `15d2`. A `note` has several lines. A `tally` goes up and down in play, so `+5` is a change.
    """

    path: str
    label: Text
    options: Mapping[Any, Text] | None = None
    synonyms: Mapping[Any, str] | None = None
    parts: int = 1
    low: int | None = None
    dice: bool = False
    note: bool = False
    notation: Notation | None = None
    tally: bool = False
    high: int | None = None
    rough: bool = False

    def up_to(self, high: int) -> "Field":
        """The field with a bound of the moment, such as one character's maximum HP."""
        return structs.replace(self, high=high)

    def control(self, owner: type) -> Control:
        """The sort of input that suits this field of a type of record."""
        shape = shape_at(owner, self.path)
        if self.options is not None:
            return "choices" if shape.each and None not in self.options else "choice"
        if self.notation:
            return "text"
        if self.note or shape.each:
            return "note"
        return "flag" if shape.type is bool else "number" if shape.type is int else "text"

    def bounds(self, owner: type) -> tuple[int, int]:
        """The least and the greatest number that can be stored."""
        shape = shape_at(owner, self.path)
        if shape.low is None or shape.high is None:
            raise TypeError(f"the type of {owner.__name__}.{self.path} has no bounds")
        low = shape.low if self.low is None else self.low
        return low, shape.high if self.high is None else self.high

    def get(self, record: object) -> Any:
        return value_at(record, self.path)

    def put(self, record: Record, value: object) -> Record:
        if self.notation:
            value = self.notation.onto(self.get(record), value)
        changed: Record = put(record, self.path, value)
        return changed

    def shown(self, record: object) -> Any:
        """The value as its input holds it."""
        return self.typed(type(record), self.get(record))

    def typed(self, owner: type, value: Any) -> Any:
        """A value as it would be typed: in the large unit, or a line for each item."""
        match self.control(owner):
            case "number" if value is None:
                return ""
            case "number" if self.parts > 1:
                return write_number(Fraction(value, self.parts))
            case "note" if isinstance(value, tuple):
                return "\n".join(value)
        return value

    def written(self, owner: type, value: Any, word: Translator) -> str | Fraction:
        """A value as a spreadsheet holds it: a number, or words in one language."""
        if self.notation:
            return self.notation.write(value, word)
        match self.control(owner):
            case "number" if value is not None:
                return Fraction(value, self.parts)
            case "flag" | "choice":
                return word((self.options or _YES_OR_NO)[value])
            case "choices" if self.options:
                return word(tuple(self.options[each] for each in value))
        return str(self.typed(owner, value))

    def read(self, owner: type, text: str, label: Text | None = None) -> Any:
        """The value that a text states. A refusal names the field, or `label` in its place."""
        shape, text, label = shape_at(owner, self.path), text.strip(), label or self.label
        if self.notation:
            return self.notation.read(text, label)
        match self.control(owner):
            case "number":
                blank = shape.optional and not text
                return None if blank else self._number(text, label, *self.bounds(owner))
            case "flag" | "choice":
                return self._option(text, label)
            case "choices":
                names = filter(None, map(str.strip, _LIST_SEPARATOR.split(text)))
                return tuple(dict.fromkeys(self._option(name, label) for name in names))
        if shape.each is None:
            return _words(shape, text, label)
        lines = list(filter(None, map(str.strip, text.splitlines())))
        if shape.longest is not None and len(lines) > shape.longest:
            raise FieldError(label, msg("use at most {n} lines", n=shape.longest))
        return tuple(_words(shape.each, line, label) for line in lines)

    def read_over(self, owner: type, text: str, now: Any, most: int | None = None) -> Any:
        """Read a text that was typed over the value `now`.

        A change to a tally stops at its bounds, and rises no higher than `most`. Where the tally
        can be negative, a minus is only a sign.
        """
        if not self.tally or now is None:
            return self.read(owner, text)
        low, high = self.bounds(owner)
        if not fold(text).startswith("+" if low < 0 else ("+", "-")):
            return self.read(owner, text)
        largest = shape_at(owner, self.path).high or high
        changed = now + self._number(text, self.label, -largest, largest)
        return max(low, min(changed, high if most is None else max(now, most)))

    def _number(self, text: str, label: Text, low: int, high: int) -> int:
        if self.parts == 1 and not self.rough:
            return (read_dice if self.dice else read_int)(text, label, low, high)
        number = read_number(text, label, Fraction(low, self.parts), Fraction(high, self.parts))
        if (number * self.parts).denominator != 1 and not self.rough:
            step = write_number(Fraction(1, self.parts))
            raise FieldError(label, msg("use steps of {step}", step=step))
        return int(number * self.parts)

    def _option(self, text: str, label: Text) -> Any:
        known, word = _options_by_word(self), bare(text) or fold(text)
        if word not in known:
            names = tuple((self.options or _YES_OR_NO).values())
            problem = msg("“{value}” is not one of {choices}", value=excerpt(text), choices=names)
            raise FieldError(label, problem)
        return known[word]


def spellings(word: Text) -> set[str]:
    """A word in every language, as typed words are compared."""
    return {bare(translator(language)(word)) for language in LANGUAGES}


def value_at(record: Any, path: str) -> Any:
    for step in filter(None, path.split(".")):
        record = record[int(step)] if isinstance(record, tuple) else getattr(record, step)
    return record


def put(record: Any, path: str, value: object) -> Any:
    """A copy of a record with another value at a dotted path."""
    if not path:
        return value
    step, _, rest = path.partition(".")
    inner = put(value_at(record, step), rest, value)
    if isinstance(record, tuple):
        return (*record[: int(step)], inner, *record[int(step) + 1 :])
    return structs.replace(record, **{step: inner})


@cache
def shape_at(owner: type, path: str) -> Shape:
    shape = Shape(owner)
    for step in path.split("."):
        shape = shape.each or _shape(_annotations(shape.type)[step])
    return shape


@cache
def _annotations(owner: Any) -> dict[str, Any]:
    return {each.name: each.type for each in structs.fields(owner)}


def _shape(annotation: Any) -> Shape:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        meta: Meta = arguments[1]
        high: Any = meta.le if meta.lt is None else meta.lt - 1
        return structs.replace(
            _shape(arguments[0]), low=meta.ge, high=high, longest=meta.max_length
        )
    if origin is tuple:
        return Shape(tuple, each=_shape(arguments[0]))
    if origin is Literal and isinstance(arguments[0], int):
        return Shape(int, low=min(arguments), high=max(arguments))
    if NoneType in arguments:
        return structs.replace(_shape(arguments[0]), optional=True)
    return Shape(annotation)


def _words(shape: Shape, text: str, label: Text) -> str:
    if shape.longest is not None and len(text) > shape.longest:
        raise FieldError(label, msg("use at most {n} characters", n=shape.longest))
    return text


@lru_cache(maxsize=64)
def _options_by_word(field: Field) -> dict[str, Any]:
    """Each option by its id, its name in any language, and its synonyms."""
    options: Mapping[Any, Text] = field.options or _YES_OR_NO
    synonyms: Mapping[Any, str] = (field.synonyms or {}) if field.options else _YES_OR_NO_ALIASES
    return (
        {bare(str(option)): option for option in options}
        | {word: option for option, name in options.items() for word in spellings(name)}
        | {word: option for option, more in synonyms.items() for word in more.split()}
    )
