"""Numbers and words as people type them: full-width, signed, spaced, in any case."""

import pkgutil
import re
import unicodedata
from fractions import Fraction
from functools import cache, lru_cache

from msgspec import json

from touban.errors import FieldError
from touban.text import Text, msg

# NFKC leaves these alone: the minus sign, dashes, and the full stop of a Chinese keyboard.
_LOOKALIKES = str.maketrans("−–—‐。", "----.")
_SIGN_GAP = re.compile(r"^([+-])\s+")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_NUMBER = re.compile(
    r"[+-]?((\d{1,15}(\.\d{0,15})?|\.\d{1,15})(e[+-]?\d{1,3})?|\d{1,15}/[1-9]\d{0,14})", re.ASCII
)
# NFKC would run these into the digits before them: 1½ is not 11/2, and 1² is not 12.
_QUARTERS = str.maketrans({"¼": ".25", "½": ".5", "¾": ".75"})
_RAISED = re.compile("[²³¹⁰-₉⅐-⅞]")
_QUOTED_LENGTH = 40


@lru_cache(maxsize=2048)  # Every name at a table is compared with each newcomer's.
def fold(text: str) -> str:
    """The form in which typed words are compared."""
    return unicodedata.normalize("NFKC", text).translate(_LOOKALIKES).strip().casefold()


def bare(word: str) -> str:
    """A header or choice without its case, width, spaces and punctuation."""
    return re.sub(r"[\W_]+", "", fold(word))


def simplify(text: str) -> str:
    """The form in which words compare alike in Traditional and Simplified characters."""
    return text if text.isascii() else text.translate(_simplifications())


@cache
def _simplifications() -> dict[int, int]:
    pairs = pkgutil.get_data("touban", "built/zh-characters.json") or b""
    return str.maketrans(*json.decode(pairs, type=tuple[str, str]))


def excerpt(text: str) -> str:
    """As much of a bad value as a message should quote."""
    return text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "…"


def read_number(
    text: str, field: Text | str, low: int | Fraction, high: int | Fraction
) -> Fraction:
    """Read a whole number, decimal or fraction exactly.

    A comma groups thousands where it can, as in `1,200`. Otherwise it is a decimal comma.
    """
    folded = _SIGN_GAP.sub(r"\1", fold(text.translate(_QUARTERS)))
    if not folded:
        raise FieldError(field, msg("enter a number"))
    folded = folded.replace(",", "" if _THOUSANDS.fullmatch(folded) else ".")
    if _RAISED.search(text) or not _NUMBER.fullmatch(folded):
        raise FieldError(field, msg("“{value}” is not a number", value=excerpt(text.strip())))
    number = Fraction(folded)
    if not low <= number <= high:
        problem = msg(
            "{value} is outside {low} to {high}",
            value=folded,
            low=write_number(low),
            high=write_number(high),
        )
        raise FieldError(field, problem)
    return number


def read_int(text: str, field: Text | str, low: int, high: int) -> int:
    number = read_number(text, field, low, high)
    if number.denominator != 1:
        raise FieldError(field, msg("“{value}” is not a whole number", value=text.strip()))
    return int(number)


def read_dice(text: str, field: Text | str, low: int, high: int) -> int:
    """Read a number of two-sided dice, written as 15 or as 15d2."""
    return read_int(re.sub(r"(?<=\d)\s*[dDｄＤ]\s*[2２]\s*$", "", text), field, low, high)


def write_number(number: int | Fraction) -> str:
    """The inverse of `read_number`: a decimal where that is exact, else a fraction."""
    top, bottom = number.as_integer_ratio()
    if bottom == 1 or 10_000 % bottom:
        return str(number)
    whole, part = divmod(abs(top) * (10_000 // bottom), 10_000)
    return f"{'-' if top < 0 else ''}{whole}.{part:04}".rstrip("0").rstrip(".")
