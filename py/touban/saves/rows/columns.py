"""What a spreadsheet column means: its header, its cells, and its place in a value."""

import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from touban.errors import FieldError
from touban.text import LANGUAGES, Text, Translator, msg, translator
from touban.typed import excerpt, fold, read_int, read_number, write_number

Value = TypeVar("Value")

_LIST_SEPARATOR = re.compile("[,，、;；/／|\n]")


class Cell(Struct, frozen=True):
    """How a value is read from a cell, given the field's name for refusals, and written to one."""

    read: Callable[[str, Text], Any]
    write: Callable[[Any, Translator], str | int | Fraction]
    numeric: bool = False


class Column(Struct, frozen=True, eq=False):
    """`path` names the attributes from the row's value down to the cell's, joined by dots.

    A blank cell means the default, unless the column is `needed`.
    `aliases` are other headers that people use, and `units` what they write after its numbers.
    Both are separated by spaces.
    """

    path: str
    header: Text
    cell: Cell
    aliases: str = ""
    needed: bool = False
    units: str = ""

    def get(self, value: Any) -> Any:
        for name in self.path.split("."):
            value = getattr(value, name)
        return value

    def put(self, value: Value, content: Any) -> Value:
        changed: Value = _replace_at(value, self.path.split("."), content)
        return changed


class Table(Struct, Generic[Value], frozen=True, eq=False):
    """One sort of row. `spread` gives the value that paths start from, and `gather` undoes it."""

    name: Text
    blank: Value
    columns: tuple[Column, ...]
    spread: Callable[[Value], Any] = lambda value: value
    gather: Callable[[Any], Value] = lambda value: value


def _replace_at(value: Any, path: Sequence[str], content: Any) -> Any:
    name, *rest = path
    inner = _replace_at(getattr(value, name), rest, content) if rest else content
    return replace(value, **{name: inner})


def bare(word: str) -> str:
    """A header or choice without its case, width, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", fold(word))


def spellings(word: Text) -> set[str]:
    return {bare(translator(language)(word)) for language in LANGUAGES}


def words(longest: int) -> Cell:
    def read(text: str, field: Text) -> str:
        if not text:
            raise FieldError(field, msg("this cell cannot be empty"))
        if len(text) > longest:
            raise FieldError(field, msg("use at most {n} characters", n=longest))
        return text

    return Cell(read, lambda text, _: text)


def whole(low: int, high: int) -> Cell:
    return Cell(
        lambda text, field: read_int(text, field, low, high),
        lambda number, _: "" if number is None else number,
        numeric=True,
    )


def scaled(parts: int, low: int, high: int) -> Cell:
    """A decimal that is stored as a whole number of parts, as metres are in centimetres."""

    def read(text: str, field: Text) -> int:
        number = read_number(text, field, Fraction(low, parts), Fraction(high, parts)) * parts
        if number.denominator != 1:
            step = write_number(Fraction(1, parts))
            raise FieldError(field, msg("use steps of {step}", step=step))
        return int(number)

    return Cell(read, lambda number, _: Fraction(number, parts), numeric=True)


def choice(names: Mapping[Any, Text], aliases: Mapping[Any, str] | None = None) -> Cell:
    """One of some options, by its id or by its name in any language."""

    @cache
    def by_word() -> dict[str, Any]:
        return (
            {bare(str(option)): option for option in names}
            | {word: option for option, name in names.items() for word in spellings(name)}
            | {word: option for option, more in (aliases or {}).items() for word in more.split()}
        )

    def read(text: str, field: Text) -> Any:
        known, word = by_word(), bare(text) or fold(text)
        if word not in known:
            options = tuple(names.values())
            problem = msg("“{value}” is not one of {choices}", value=excerpt(text), choices=options)
            raise FieldError(field, problem)
        return known[word]

    return Cell(read, lambda option, word: word(names[option]))


def several(one: Cell) -> Cell:
    def read(text: str, field: Text) -> tuple[Any, ...]:
        parts = dict.fromkeys(part.strip() for part in _LIST_SEPARATOR.split(text))
        return tuple(dict.fromkeys(one.read(part, field) for part in parts if part))

    return Cell(read, lambda many, word: word(tuple(str(one.write(each, word)) for each in many)))


def name_column(path: str, longest: int, aliases: str) -> Column:
    return Column(path, msg("Name"), words(longest), f"名字 姓名 名稱 名称 {aliases}")


def notes_column(path: str, longest: int) -> Column:
    return Column(path, msg("Notes"), words(longest), "note description 備註 备注 說明 说明")


YES_OR_NO = choice({True: msg("Yes"), False: msg("No")}, {True: "y 1 ✓ ✔ 有", False: "n 0 - 無 无"})
