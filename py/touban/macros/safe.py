"""Words that no platform can take for syntax.

Full-width forms are used, not entities: both tabletops decode entities before they look for rolls.
"""

import re

_FULL_WIDTH_OFFSET = 0xFEE0
_SYNTAX = '{}[]|=#*@&<>"`\\'
SWAPS = {mark: chr(ord(mark) + _FULL_WIDTH_OFFSET) for mark in _SYNTAX} | {"‹": "〈", "›": "〉"}
_SWAPS = str.maketrans(SWAPS)
# Line breaks, control codes, and the marks that would turn the rest of a line around.
_BREAKS = re.compile(r"[\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+")
_COMMAND_MARKS = ("/", "!")


def safe(text: str) -> str:
    """Turn text into one line of plain words, with full-width forms in place of syntax."""
    line = _BREAKS.sub(" ", text).strip().translate(_SWAPS)
    if line.startswith(_COMMAND_MARKS):
        return chr(ord(line[0]) + _FULL_WIDTH_OFFSET) + line[1:]
    return line


def safe_in_query(text: str) -> str:
    """Make text safe inside a Roll20 query, where a comma also ends a label."""
    return safe(text).replace(", ", "，").replace(",", "，")
