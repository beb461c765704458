"""CSV that a spreadsheet opens in the right encoding and runs no formula from."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from fractions import Fraction

from msgspec import Struct

from touban.progress import Progress, mapped
from touban.saves.rows.columns import Table, Value
from touban.text import Translator
from touban.typed import write_number

# A spreadsheet set to split at semicolons starts a cell after each one too.
_FORMULA = r"(?=['\s]*[=+\-@＝＋－＠])"
_UNGUARDED = re.compile(rf"(^|;){_FORMULA}")
_GUARDED = re.compile(rf"(^|;)'{_FORMULA}")


def _guard(cell: str | Fraction) -> str:
    return _UNGUARDED.sub(r"\1'", cell) if isinstance(cell, str) else write_number(cell)


def unguard(text: str) -> str:
    return _GUARDED.sub(r"\1", text) if "'" in text else text


def holds_all(table: Table[Value], value: Value) -> bool:
    """Tell whether a value's row would bring all of it back, but for its ids."""
    spread, rebuilt = table.spread(value), table.spread(table.blank)
    for column in table.columns:
        rebuilt = column.put(rebuilt, column.get(spread))
    return _alike(table.gather(rebuilt), value)


def _alike(one: object, other: object) -> bool:
    if isinstance(one, Struct) and type(one) is type(other) and one != other:
        names = (name for name in one.__struct_fields__ if name != "id")
        return all(_alike(getattr(one, name), getattr(other, name)) for name in names)
    if isinstance(one, tuple) and isinstance(other, tuple) and len(one) == len(other):
        return all(map(_alike, one, other))
    return one == other


def cells_of(
    table: Table[Value], values: Iterable[Value], word: Translator
) -> Progress[list[Sequence[str | Fraction]]]:
    """The header, and then a row for each value."""

    def row(value: Value) -> Sequence[str | Fraction]:
        spread = table.spread(value)
        return [column.written(table.record, column.get(spread), word) for column in table.columns]

    rows = yield from mapped(row, list(values))
    return [[word(column.label) for column in table.columns], *rows]


def write_rows(table: Table[Value], values: Iterable[Value], word: Translator) -> Progress[bytes]:
    """Write CSV. Excel takes a file for UTF-8 only when it starts with a byte-order mark."""
    text = io.StringIO()
    writer = csv.writer(text)
    rows = yield from cells_of(table, values, word)
    yield from mapped(lambda row: writer.writerow(map(_guard, row)), rows)
    return text.getvalue().encode("utf-8-sig")
