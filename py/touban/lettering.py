"""Fitting a name into a drawing, where no browser wraps or cuts it."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

_JOINER = "\u200d"
_FLAG_HALF = re.compile("[\U0001f1e6-\U0001f1ff]")
_SKIN_OR_TAG = re.compile("[\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]")


def symbols_of(text: str) -> list[str]:
    """Split text into what a reader takes for single characters, such as a flag or an é."""
    symbols: list[str] = []
    for each in text:
        last = symbols[-1] if symbols else ""
        attached = unicodedata.category(each)[0] == "M" or _SKIN_OR_TAG.match(each)
        joined = _JOINER in (each, last[-1:])
        if last and (attached or joined or (_FLAG_HALF.match(each) and _FLAG_HALF.fullmatch(last))):
            symbols[-1] += each
        else:
            symbols.append(each)
    return symbols


@lru_cache(maxsize=512)
def shortened(text: str, width: int) -> str:
    """Cut text to the width of so many Latin letters, with an ellipsis if any of it is lost."""
    symbols = symbols_of(text)
    ends = list(accumulate(map(_width, symbols)))
    if not ends or ends[-1] <= width:
        return text
    return "".join(symbols[: sum(end < width for end in ends)]).rstrip() + "…"


def _width(symbol: str) -> int:
    wide = unicodedata.east_asian_width(symbol[0]) in "WF" or _FLAG_HALF.match(symbol)
    return 2 if wide else 1
