"""What a spreadsheet's rows and columns mean."""

from collections.abc import Callable
from functools import cache
from typing import Any, Generic, TypeVar

from msgspec import Struct

from touban.fields import Field
from touban.text import Text, msg

Value = TypeVar("Value")

NAME = msg("Name")


class Column(Field, frozen=True, eq=False):
    """A field whose label is its header. A blank cell means the default, unless it is `needed`.

    `aliases` are other headers that people use, and `units` what they write after its numbers.
    Both are separated by spaces.
    """

    aliases: str = ""
    units: str = ""
    needed: bool = False


class Table(Struct, Generic[Value], frozen=True, eq=False):
    """One sort of row. `spread` gives the `record` that paths start from; `gather` undoes it."""

    name: Text
    blank: Value
    record: type
    columns: tuple[Column, ...]
    spread: Callable[[Value], Any] = lambda value: value
    gather: Callable[[Any], Value] = lambda value: value


@cache
def numeric_columns(table: Table[Any]) -> frozenset[Column]:
    return frozenset(each for each in table.columns if each.control(table.record) == "number")


def name_column(path: str, aliases: str, *, needed: bool = False) -> Column:
    return Column(path, NAME, aliases=f"名字 姓名 名稱 名称 {aliases}", needed=needed)


def notes_column(path: str) -> Column:
    return Column(path, msg("Notes"), aliases="note description 備註 备注 說明 说明")
