"""Numbers in cells: their units, and whether a grid writes decimals with a point or a comma."""

import re
from collections.abc import Iterable

from touban.errors import FieldError
from touban.saves.rows.columns import Column
from touban.text import Text, msg
from touban.typed import fold

# Either a thousand and more, or a decimal with three places.
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_COMMA = re.compile(r"[+-]?(\d+|\d{1,3}(\.\d{3})+),\d+(e[+-]?\d+)?")
_ACCOUNTANTS_MINUS = re.compile(r"\(([\d.,]+)\)|([\d.,]+)-")
_SPACED_GROUP = re.compile(r"(?<=\d)[ '’](?=\d{3}\b)")


def without_unit(column: Column, text: str) -> str:
    """A cell's number alone. A unit that is not the column's stays, and so is refused."""
    folded = fold(text)
    for unit in column.units.split():
        if folded.endswith(unit) and (number := folded.removesuffix(unit).strip())[-1:].isdigit():
            return number
    return text


def has_decimal_commas(separator: str, numbers: Iterable[str]) -> bool:
    """Spreadsheets separate cells with semicolons where the comma is the decimal mark."""
    commas = (fold(text) for text in numbers if "," in text or "，" in text)
    return separator == ";" or any(
        _COMMA.fullmatch(text) and not _EITHER.fullmatch(text) for text in commas
    )


def plain_number(
    column: Column, text: str, field: Text, separator: str, decimal_commas: bool
) -> str:
    """A number with a decimal point and no grouping. One that could be read two ways is refused."""
    if negative := _ACCOUNTANTS_MINUS.fullmatch(fold(text)):
        text = f"-{negative[1] or negative[2]}"
    folded = fold(text)
    if (either := _EITHER.fullmatch(folded)) and either[1] != ("," if decimal_commas else "."):
        only_whole = column.parts == 1 and not folded.endswith("000")
        # A file that is split at commas comes from where they are no decimal marks.
        if only_whole or (separator == "," and not decimal_commas):
            return folded.replace(either[1], "")
        problem = msg(
            "“{value}” could be {whole} or {decimal}; write it as one of those",
            value=text,
            whole=folded.replace(either[1], ""),
            decimal=folded.replace(either[1], ".").rstrip("0").rstrip("."),
        )
        raise FieldError(field, problem)
    if decimal_commas and _COMMA.fullmatch(folded):
        return folded.replace(".", "").replace(",", ".")
    return _SPACED_GROUP.sub("", folded) if _SPACED_GROUP.search(folded) else text
