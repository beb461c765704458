"""Reading a grid's rows as the values that its header says they are."""

from collections.abc import Sequence
from functools import partial
from typing import Any, Generic

from msgspec import Struct
from msgspec.structs import replace

from touban.errors import FieldError, InputError, ProblemsError
from touban.progress import Progress, mapped
from touban.saves.limits import check_count
from touban.saves.rows.asides import RawRow, data_only
from touban.saves.rows.columns import Column, Table, Value, numeric_columns
from touban.saves.rows.grids import Grid, load_openpyxl, openings, split
from touban.saves.rows.headers import Header, NoHeaderError, find_header
from touban.saves.rows.numbers import has_decimal_commas, plain_number, without_unit
from touban.text import Text, Translator, msg
from touban.typed import excerpt, write_number


class Row(Struct, Generic[Value], frozen=True):
    """`value` is what its cells make of the table's blank."""

    table: Table[Value]
    cells: tuple[tuple[Column, Any], ...]
    line: int
    value: Value

    @classmethod
    def of(cls, table: Table[Value], record: RawRow) -> "Row[Value]":
        row = cls(table, tuple(record.contents.items()), record.line, table.blank)
        return replace(row, value=row.onto(table.blank))

    def shown(self, word: Translator) -> list[str]:
        """Each cell as it was understood, for a preview."""
        written = (each.written(self.table.record, content, word) for each, content in self.cells)
        return [excerpt(each) if isinstance(each, str) else write_number(each) for each in written]

    def onto(self, value: Value) -> Value:
        """Change only what the row has columns for."""
        spread = self.table.spread(value)
        for column, content in self.cells:
            if column.get(spread) != content:
                spread = column.put(spread, content)
        return self.table.gather(spread)


class Batch(Struct, Generic[Value], frozen=True):
    """The rows under one header. `remarks` tell what was left out or assumed.

    Read without `strict`, its rows lack the cells that `problems` name, for a caller with checks
    of its own to add.
    """

    table: Table[Value]
    columns: list[Column]
    rows: list[Row[Value]]
    remarks: list[Text]
    name: str = ""
    problems: list[Text] = []


class _NoRowsError(InputError):
    def __init__(self) -> None:
        super().__init__(msg("There is a header, but no rows under it."))


def read_rows(
    brought: str | bytes, tables: Sequence[Table[Any]], *, strict: bool = True
) -> Progress[tuple[list[Batch[Any]], list[Text]]]:
    """Read text or a workbook's bytes as whichever tables the headers fit best, with remarks."""
    if isinstance(brought, str):
        header = find_header(openings(brought), tables)
        grid = yield from split(brought, header.separator)
        batch = yield from _read_batch(grid, header, strict)
        return [batch], batch.remarks
    yield from load_openpyxl()
    from touban.saves.rows.workbooks import read_workbook

    return (yield from _read_sheets((yield from read_workbook(brought)), tables, strict))


def _read_sheets(
    grids: Sequence[Grid], tables: Sequence[Table[Any]], strict: bool
) -> Progress[tuple[list[Batch[Any]], list[Text]]]:
    """Read each visible sheet that has a header. Each has a table of its own."""
    grids = [grid for grid in grids if any(map(any, grid.rows))]

    def placed(grid: Grid, text: Text) -> Text:
        return msg("Sheet “{name}”: {text}", name=grid.name, text=text) if grids[1:] else text

    batches: list[Batch[Any]] = []
    remarks: list[Text] = []
    problems: list[Text] = []
    for grid in grids:
        if grid.hidden:
            remarks.append(placed(grid, msg("It is hidden, so it is left out.")))
            continue
        try:
            batch = yield from _read_batch(grid, find_header([grid], tables), strict)
        except (NoHeaderError, _NoRowsError) as error:
            remarks.append(placed(grid, error.reason))
        except InputError as error:
            problems += (placed(grid, problem) for problem in error.problems)
        else:
            batches.append(replace(batch, problems=[placed(grid, each) for each in batch.problems]))
            remarks += (placed(grid, remark) for remark in batch.remarks)
    check_count(sum(len(batch.rows) for batch in batches))
    if problems or not batches:
        raise ProblemsError(problems or remarks or [NoHeaderError(tables[0]).reason])
    return batches, remarks


def _read_batch(grid: Grid, header: Header, strict: bool) -> Progress[Batch[Any]]:
    lines = [
        (line, cells)
        for line, cells in enumerate(grid.rows[header.line :], header.line + 1)
        if "".join(cells).strip("-:") and [*filter(None, cells)] != [*filter(None, header.words)]
    ]
    check_count(len(lines))
    reader, remarks = _Reader(header, [cells for _, cells in lines]), header.remarks()
    read = yield from mapped(lambda each: reader.record(*each), lines)
    records = []
    for record in data_only(read, remarks):
        records.append(record)
        yield None
    problems = [problem for record in records for problem in record.problems]
    if problems and strict:
        raise ProblemsError(problems)
    if not records:
        raise _NoRowsError
    rows = yield from mapped(partial(Row.of, header.table), records)
    return Batch(
        header.table, list(filter(None, header.columns)), rows, remarks, grid.name, problems
    )


class _Reader:
    def __init__(self, header: Header, rows: list[list[str]]) -> None:
        self._header = header
        self._blank = header.table.spread(header.table.blank)
        self._numeric = numeric_columns(header.table)
        numbers = {
            (column, text)
            for cells in rows
            for column, text in zip(header.columns, cells, strict=False)
            if column and column in self._numeric
        }
        bare_numbers = (without_unit(*each) for each in numbers)
        self._decimal_commas = has_decimal_commas(header.separator, bare_numbers)
        # A column repeats a few texts, so each is read once.
        self._known: dict[tuple[Column, str], Any] = {}

    def record(self, line: int, cells: list[str]) -> RawRow:
        columns = self._header.columns
        padded = zip(columns, cells + [""] * len(columns), strict=False)
        texts = {column: text for column, text in padded if column}
        figures = {column: text for column, text in texts.items() if column in self._numeric}
        record = RawRow(line, next(filter(None, cells)), texts, figures, {}, [])
        # In a workbook, no separator can have run into a cell: these are notes in the margin.
        if self._header.separator and any(cells[len(columns) :]):
            record.problems.append(
                msg("Row {row} has more cells than the header. Put quotes around text.", row=line)
            )
            return record
        for column, text in texts.items():
            try:
                if (column, text) not in self._known:
                    self._known[column, text] = self._cell(column, line, text)
                record.contents[column] = self._known[column, text]
            except FieldError as error:
                record.problems.append(error.reason)
        return record

    def _cell(self, column: Column, line: int, text: str) -> Any:
        if not column.needed and (not text or (column in self._numeric and text in "-–—")):
            return column.get(self._blank)
        field = msg("Row {row}, {column}", row=line, column=column.label)
        if column in self._numeric:
            number = without_unit(column, text)
            text = plain_number(column, number, field, self._header.separator, self._decimal_commas)
        elif not text:
            raise FieldError(field, msg("this cell cannot be empty"))
        return column.read(self._header.table.record, text, field)
