"""Rows under a header that are not data: units, headings, notes and totals."""

import re
from collections.abc import Iterator

from msgspec import Struct

from touban.errors import FieldError
from touban.saves.rows.columns import NAME, Column
from touban.text import Text, msg
from touban.typed import bare, excerpt, fold

_UNITS_LABEL = re.compile(r"|units?|text|單位|单位|文字")
_OTHER_UNIT = re.compile(r"[cmk]m|ft|feet|foot|in|yd|yards?|g|lbs?|oz|公分|厘米|英?尺|克|斤|磅")
_TOTAL = re.compile(r"(.*sub|grand)totals?|totals|average|.*小[計计]|平均值?")
# These can be names, so the numbers decide.
_MAYBE_TOTAL = re.compile(r".*total.*|sum|all|mean|.*([合總总][計计]|[匯汇][總总]|[總总]和)")
_PLAIN_TOTALS = ("total", "sum", "合計", "合计", "總計", "总计", "總和", "总和")


class RawRow(Struct, frozen=True):
    """A row as it was read. `label` is its first cell that is not blank.

    `figures` are the `texts` of the columns that hold numbers.
    """

    line: int
    label: str
    texts: dict[Column, str]
    figures: dict[Column, str]
    contents: dict[Column, object]
    problems: list[Text]


def data_only(records: list[RawRow], remarks: list[Text]) -> Iterator[RawRow]:
    """Leave out what is not data, with a remark on each such row."""
    # A total adds up all the rows above it, and a subtotal those since the last.
    overall: dict[Column, int] = {}
    section: dict[Column, int] = {}
    for record in records:
        if record is records[0] and _gives_units(record):
            _check_units(record)
            remarks.append(msg("Row {row} gives units, so it is left out.", row=record.line))
        elif _is_total(record, (overall, section)):
            section = {}
            remarks.append(msg("Row {row} is a total, so it is left out.", row=record.line))
        elif _is_heading(record):
            remarks.append(
                msg(
                    "Row {row} holds only “{text}”, so it is left out.",
                    row=record.line,
                    text=excerpt(record.label),
                )
            )
        else:
            for column, number in _numbers(record).items():
                for sums in (overall, section):
                    sums[column] = sums.get(column, 0) + number
            yield record


def _numbers(record: RawRow) -> dict[Column, int]:
    return {
        column: content
        for column, content in record.contents.items()
        if record.figures.get(column) and isinstance(content, int)
    }


def _gives_units(record: RawRow) -> bool:
    stated = {col: bare(text) for col, text in record.figures.items() if text}
    if not stated or any(map(str.isdigit, "".join(stated.values()).replace("d2", ""))):
        return False
    name = _name(record)
    name = record.label if name is None else name
    return any(unit in column.units.split() for column, unit in stated.items()) or bool(
        _UNITS_LABEL.fullmatch(bare(name)) or fold(name).startswith(("(", "["))
    )


def _check_units(record: RawRow) -> None:
    for column, text in record.texts.items():
        if column.units and _OTHER_UNIT.fullmatch(bare(text)):
            field = msg("Row {row}, {column}", row=record.line, column=column.label)
            unit = column.units.split()[0]
            problem = msg("give these in {unit}, not in {other}", unit=unit, other=text)
            raise FieldError(field, problem)


def _is_total(record: RawRow, sums: tuple[dict[Column, int], ...]) -> bool:
    label = bare(record.label)
    numbers = [(column, number) for column, number in _numbers(record).items() if number]
    agreeing = max(sum(each.get(column) == number for column, number in numbers) for each in sums)
    if label in _PLAIN_TOTALS and (record.problems or not _needed_numbers(record)):
        # It is no character, and no item has such a name.
        return True
    if _MAYBE_TOTAL.fullmatch(label):
        return 2 * agreeing > len(numbers)
    return bool(_TOTAL.fullmatch(label)) or (_name(record) == "" and agreeing == len(numbers) > 1)


def _name(record: RawRow) -> str | None:
    return next((text for each, text in record.texts.items() if each.label == NAME), None)


def _needed_numbers(record: RawRow) -> int:
    return sum(column.needed for column in record.figures)


def _is_heading(record: RawRow) -> bool:
    """Whether a row has words in one cell alone, where data would need several numbers."""
    filled = [text for text in record.texts.values() if text]
    return _needed_numbers(record) > 1 and len(filled) <= 1 and not _numbers(record)
