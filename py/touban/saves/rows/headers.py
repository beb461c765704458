"""Finding the header among a grid's first rows, and with it what the rows are."""

import re
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from msgspec import Struct

from touban.errors import FieldError, InputError
from touban.fields import spellings
from touban.saves.rows.columns import Column, Table
from touban.saves.rows.grids import HEADER_LINES, Grid
from touban.text import Text, msg
from touban.typed import bare, excerpt, fold

# What sets a translation or a unit apart: `血量 (Vitality)`, `Weight / kg`.
_ASIDE = re.compile(r"[()\[\]/\n]|(?<=[^\x00-\x7f]) (?=[a-z])|(?<=[a-z]) (?=[^\x00-\x7f])")


class Header(Struct, frozen=True):
    """`line` counts from 1, as a spreadsheet does. `columns` has None for a word not known."""

    table: Table[Any]
    separator: str
    line: int
    words: list[str]
    columns: list[Column | None]

    @property
    def fit(self) -> int:
        return len(set(self.columns) - {None})

    def remarks(self) -> list[Text]:
        """Name the columns that are not read, and those that are missed."""
        pairs = zip(self.words, self.columns, strict=True)
        unknown = tuple(excerpt(word) for word, column in pairs if word and not column)
        name, *others = self.table.columns
        wanted = (name, *(each for each in others if each.needed))
        absent = tuple(each.label for each in wanted if each not in self.columns)
        remarks = []
        if unknown:
            remarks.append(msg("These columns are not read: {names}.", names=unknown[:20]))
        if absent:
            remarks.append(
                msg("These have no column, so new rows get defaults: {names}.", names=absent)
            )
        return remarks


class NoHeaderError(InputError):
    def __init__(self, table: Table[Any]) -> None:
        example = tuple(column.label for column in table.columns[:4])
        super().__init__(
            msg("No header row was found. Put one above the rows, such as: {names}.", names=example)
        )


def find_header(grids: Iterable[Grid], tables: Sequence[Table[Any]]) -> Header:
    """The row, in any of the grids, that names the most columns of one table."""
    candidates = [
        Header(table, grid.separator, line, words, [_column(table, word) for word in words])
        for grid in grids
        for line, words in enumerate(grid.rows[:HEADER_LINES], 1)
        for table in tables
    ]
    header = max(candidates, key=lambda each: each.fit, default=None)
    if header is None or header.fit < 2:
        raise NoHeaderError(tables[0])
    if any(each.table is not header.table and each.fit == header.fit for each in candidates):
        raise InputError(msg("The header does not show what these rows are. Add more columns."))
    name = header.table.columns[0]
    if name.needed and name not in header.columns:
        raise FieldError(name.label, msg("add a column for this"))
    for column in header.table.columns:
        if header.columns.count(column) > 1:
            raise FieldError(column.label, msg("there are two columns for this; remove one"))
    return header


@cache
def _known(table: Table[Any]) -> dict[str, Column]:
    known = {bare(word): column for column in table.columns for word in column.aliases.split()}
    return known | {word: column for column in table.columns for word in spellings(column.label)}


@lru_cache(maxsize=1024)
def _column(table: Table[Any], word: str) -> Column | None:
    """The column that a word names. What follows it must agree: `Reach (ft)` is not `Reach`."""
    known = _known(table)
    if not word or bare(word) in known:
        return known.get(bare(word))
    first, *asides = map(bare, _ASIDE.split(fold(word)))
    column = known.get(first)
    if column and all(
        known.get(each) is column or each in column.units.split() for each in asides if each
    ):
        return column
    return None
