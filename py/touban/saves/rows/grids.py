"""Text split into cells: CSV files and pasted rows, as people and spreadsheets write them."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from msgspec import Struct

from touban.errors import InputError
from touban.progress import Progress, imported
from touban.saves.limits import MAX_CELLS, MAX_LINES, MAX_TEXT_LENGTH, check_size
from touban.saves.rows.writing import unguard
from touban.text import msg

# The header is looked for this far down, below any titles and notes.
HEADER_LINES = 50
_HEADER_LENGTH = 20_000
_SEPARATORS = "\t,;，|"


class Grid(Struct, frozen=True):
    """Rows of cells. Text has a `separator`, and a workbook's sheet has a `name`."""

    rows: list[list[str]]
    separator: str = ""
    name: str = ""
    hidden: bool = False


def load_openpyxl() -> Progress[None]:
    """Import it a part at a time. Do this before importing `workbooks`."""
    parts = "xml.functions utils descriptors styles cell drawing.text chart workbook reader.excel"
    return imported("zipfile", "openpyxl", *(f"openpyxl.{part}" for part in parts.split()))


def tidy(cell: str) -> str:
    return cell.replace("\N{NO-BREAK SPACE}", " ").replace("\0", "").strip()


def check_extent(lines: int, cells: int) -> None:
    if lines > MAX_LINES:
        raise InputError(msg("This has more than {limit} lines.", limit=MAX_LINES))
    if cells > MAX_CELLS:
        raise InputError(msg("This holds more than {limit} values.", limit=MAX_CELLS))


def openings(text: str) -> Iterator[Grid]:
    """The first rows of a text, split at each separator in turn."""
    for separator in _SEPARATORS:
        # Not strict: under the wrong separator, every closing quotation mark looks misplaced.
        start = io.StringIO(text[:_HEADER_LENGTH], newline=None)
        reader = csv.reader(start, delimiter=separator, skipinitialspace=True)
        yield Grid([list(map(tidy, cells)) for cells in islice(reader, HEADER_LINES)], separator)


def split(text: str, separator: str) -> Progress[Grid]:
    """Split all of a text, and take off the marks that an export puts before formulas."""
    check_size(len(text), MAX_TEXT_LENGTH)
    text = io.StringIO(text, newline=None).read()
    check_extent(text.count("\n"), text.count(separator))
    lines = io.StringIO(_keep_leading_quotes(text, separator))
    rows: list[list[str]] = []
    try:
        for cells in csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True):
            rows.append([unguard(tidy(cell)) for cell in cells])
            yield None
    except csv.Error as error:
        raise InputError(
            msg("Row {row} has a misplaced quotation mark, or too long a cell.", row=len(rows) + 1)
        ) from error
    return Grid(rows, separator)


def _keep_leading_quotes(text: str, separator: str) -> str:
    """Quote cells such as `"Red" Wolf`, which spreadsheets put on the clipboard bare."""

    def quote(cell: re.Match[str]) -> str:
        if not cell[2].strip():
            return cell[1]
        return cell[0] if "\n" in cell[1] else '"{}"'.format(cell[0].strip().replace('"', '""'))

    inside = f"[^{separator}\n]"
    return re.sub(f'(?<!{inside}) *+("(?:[^"]++|"")*+")({inside}*)', quote, text)
