"""Excel workbooks, in and out. Import this only after `grids.load_openpyxl`, as that is slow."""

import io
import re
import warnings
from collections.abc import Iterable
from typing import Any
from zipfile import ZipFile

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE, WriteOnlyCell
from openpyxl.cell.text import Text
from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.workbook import Workbook
from openpyxl.worksheet._read_only import ReadOnlyWorksheet
from openpyxl.xml.constants import SHARED_STRINGS
from openpyxl.xml.functions import iterparse

from touban.errors import InputError, ToubanError
from touban.progress import Progress, mapped
from touban.saves.limits import MAX_FILE_BYTES, MAX_WORKBOOK_XML, check_size
from touban.saves.rows.columns import Table, Value
from touban.saves.rows.grids import Grid, check_extent, tidy
from touban.saves.rows.writing import cells_of
from touban.text import Translator, msg

MEDIA_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')
_FORMULA = re.compile(rb"<(\w+:)?f[ >]")
_WIDEST_COLUMN = 40


def read_workbook(content: bytes) -> Progress[list[Grid]]:
    """Every sheet as text. A formula gives the result that was saved with it."""
    try:
        with ZipFile(io.BytesIO(content)) as archive, warnings.catch_warnings(action="ignore"):
            parts = archive.infolist()
            check_size(sum(part.file_size for part in parts), MAX_FILE_BYTES)
            size = sum(part.file_size for part in parts if "/media/" not in part.filename)
            check_size(size, MAX_WORKBOOK_XML)
            return (yield from _grids(content))
    except ToubanError:
        raise
    except Exception as error:  # openpyxl lets through whatever its parsers raise.
        raise InputError(
            msg(
                "This file is damaged, or is not an Excel workbook. From a spreadsheet, save it "
                "as “.xlsx”, or copy its rows and paste them here."
            )
        ) from error


def write_workbook(
    table: Table[Value], values: Iterable[Value], word: Translator
) -> Progress[bytes]:
    """One sheet, whose numbers are numbers and whose text is never a formula."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet(word(table.name))
    sheet.freeze_panes = "B2"
    rows = yield from cells_of(table, values, word)
    for place, column in enumerate(zip(*rows, strict=True), 1):
        # In UTF-8 a Chinese character is longer than a letter, as it is wider.
        longest = max(len(str(content).encode()) for content in column)
        sheet.column_dimensions[get_column_letter(place)].width = min(longest + 2, _WIDEST_COLUMN)
        yield None

    def cell(content: Any) -> Any:
        if not isinstance(content, str):
            return float(content)
        written = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", content) or None)
        written.data_type, written.number_format = "s", "@"
        return written

    yield from mapped(lambda row: sheet.append(list(map(cell, row))), rows)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


class _Sheet(ReadOnlyWorksheet):
    def _get_size(self) -> None:
        """Programs often state a sheet's size wrongly, and to look for it may read all of it."""


def _sheets(content: bytes) -> Progress[list[Any]]:
    """Do the part of `load_workbook` that cells need, with pauses among the shared strings."""
    reader: Any = ExcelReader(io.BytesIO(content), read_only=True, data_only=True, keep_links=False)
    reader.read_manifest()
    reader.read_workbook()
    apply_stylesheet(reader.archive, reader.wb)
    strings, sheets = [], []
    if table := reader.package.find(SHARED_STRINGS):
        for _, node in iterparse(reader.archive.open(table.PartName[1:])):
            if node.tag.endswith("}si"):
                text: Any = Text.from_tree(node)
                strings.append(text.content.replace("x005F_", ""))
                node.clear()
                yield None
    for listed, part in reader.parser.find_sheets():
        if part.target in reader.valid_files and "chartsheet" not in part.Type:
            sheets.append(_Sheet(reader.wb, listed.name, part.target, strings))
            sheets[-1].sheet_state = listed.state
    return sheets


def _grids(content: bytes) -> Progress[list[Grid]]:
    grids, cells = [], 0
    for sheet in (yield from _sheets(content)):
        # A sheet that is read as a stream tells neither its merged cells nor its formulas.
        with sheet._get_source() as source:
            xml = source.read()
        rows, empty = [], []
        for row in sheet.iter_rows():
            rows.append([_text(cell.value) for cell in row])
            cells += len(row)
            check_extent(len(rows), cells)
            empty += [cell for cell in row if _may_lack_result(cell)]
            yield None
        if empty and _FORMULA.search(xml):
            yield from _show_formulas(sheet, empty, rows)
        for area in _MERGED.findall(xml):
            cells += _fill_down(rows, area.decode())
            check_extent(len(rows), cells)
        grids.append(Grid(rows, name=sheet.title, hidden=sheet.sheet_state != "visible"))
    return grids


def _text(value: object) -> str:
    """A cell's value to the 15 digits that a spreadsheet shows, so that 0.1 + 0.2 is 0.3."""
    if value is None:
        return ""
    return f"{value:.15g}" if isinstance(value, float) else tidy(str(value))


def _may_lack_result(cell: Any) -> bool:
    return cell.value is None and cell.data_type == "n" and hasattr(cell, "row")


def _show_formulas(sheet: Any, empty: list[Any], rows: list[list[str]]) -> Progress[None]:
    """Put in the formulas that were saved with no result, which must not pass for blanks."""
    formulas, sheet.parent._data_only = [], False
    for values in sheet.values:
        formulas.append(values)
        yield None
    sheet.parent._data_only = True
    for cell in empty:
        row, column = cell.row - 1, cell.column - 1
        rows[row][column] = _text(formulas[row][column])


def _fill_down(rows: list[list[str]], area: str) -> int:
    """Give each row of merged cells their value, and count the cells that this adds or sets."""
    left, top, _, bottom = (bound or 1 for bound in range_boundaries(area))
    merged = rows[top - 1 : bottom]
    if merged and (value := merged[0][left - 1 : left]):
        check_extent(0, left * len(merged))
        for row in merged[1:]:
            row += [""] * (left - len(row))
            row[left - 1] = value[0]
    return left * len(merged)
