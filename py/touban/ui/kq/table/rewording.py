"""The GM's edit of a report, carried over to the report as it has since become."""

import re
from difflib import SequenceMatcher

_SENTENCE_END = re.compile(r"(?<=[.?!])(?= )|(?<=[。？！])|(?=\n)")


def carry_over(written: str, edited: str, rewritten: str) -> str:
    """Make in `rewritten` the changes that turned `written` into `edited`, sentence by sentence.

    What either added is kept, and what either removed is left out.
    """
    base = _sentences(written)
    (kept, added), (still, news) = (_changes(base, _sentences(e)) for e in (edited, rewritten))
    merged = []
    for at, sentence in enumerate([*base, ""]):
        merged += added.get(at, [])
        merged += (each for each in news.get(at, []) if each not in added.get(at, []))
        if at in kept and at in still:
            merged.append(sentence)
    return "".join(merged).strip()


def _sentences(text: str) -> list[str]:
    return [each for each in _SENTENCE_END.split(f"\n{text}") if each]


def _changes(base: list[str], other: list[str]) -> tuple[set[int], dict[int, list[str]]]:
    """Give the places of the sentences that stay, and the new ones by the place that they take."""
    kept: set[int] = set()
    added = {}
    for change, start, stop, first, last in SequenceMatcher(None, base, other).get_opcodes():
        if change == "equal":
            kept.update(range(start, stop))
        else:
            added[start] = other[first:last]
    return kept, added
