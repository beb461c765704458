"""A pasted chat, taken onto a player's sheet: its updates, and the words of its reports."""

import re
from unicodedata import normalize

from msgspec import Struct

from touban.errors import InputError, RuleError
from touban.kq.mechanics.describing import SECTION_MARK
from touban.kq.sheet import KEPT_REPORTS, MAX_NOTES, Sheet, updated
from touban.link.kq.updates import addressee, apply_update, read_updates
from touban.text import msg

# A report's first line, in any of the languages.
_HEADING = re.compile(r"([\[［【](?:Round \d+, |第 ?\d+ ?回合)[^\n]{0,200}[\]］】])")
_BEFORE_NAME = re.compile(r", for |[給给] ?")
# What a chat puts before a line: a quotation mark, or the number of a row of Roll20's template.
_MARGIN = re.compile(r"^(?:[> ]+|\d+\t)")
_CODE = re.compile(r"Touban[K\d]")


class Taken(Struct, frozen=True):
    """The views to take, oldest first, and all the reports that the sheet should then hold."""

    views: tuple[Sheet, ...]
    reports: tuple[str, ...]


def take_pasted(sheet: Sheet, text: str) -> Taken:
    """Take every update in a chat that follows on, and the words of the sheet's own reports.

    If none can be taken, or the last of the sheet's own cannot, the paste is refused.
    """
    updates, after = read_updates(text), sheet
    names = {each.character.name for each in (sheet, *sheet.given)}
    own = [each for each in updates if addressee(each) in names]
    views = []
    for update in own or updates:
        try:
            view = apply_update(after, update)
        except RuleError:
            if update is (own or updates)[-1]:
                raise
            continue
        if view:
            views.append(view)
            after = updated(after, view)
    reports = with_words(sheet.reports, text, after.character.name, updating=bool(views))
    if not updates and reports == sheet.reports and not _reports(text, sheet.character.name):
        raise InputError(
            msg(
                "There is no report for {name} here. Copy all of the GM’s message.",
                name=sheet.character.name,
            )
        )
    return Taken(tuple(views), reports)


def with_words(kept: tuple[str, ...], text: str, name: str, *, updating: bool) -> tuple[str, ...]:
    """Add the reports for `name` in a text to those `kept`, newest first.

    Words under no heading are the rest of the last report if they hold a part that it lacks.
    If not, they are kept only where they came `updating` the sheet.
    """
    found = _reports(text, name)
    words = "" if _HEADING.search(text) else _words(text)
    if words and not any(words in each for each in kept):
        titles = [line for line in words.splitlines() if line.startswith(SECTION_MARK)]
        if kept and titles and titles[0] not in kept[0]:
            kept = (f"{kept[0]}\n{words}"[:MAX_NOTES], *kept[1:])
        elif updating:
            found = [words]
    new = [words for words in found if not any(each.startswith(words) for each in kept)]
    return tuple(dict.fromkeys((*reversed(new), *kept)))[:KEPT_REPORTS]


def _reports(text: str, name: str) -> list[str]:
    _, *pieces = _HEADING.split(text)
    pairs = zip(pieces[::2], pieces[1::2], strict=True)
    wanted = normalize("NFKC", name)
    own = (each for each in pairs if _reader(each[0]) == wanted)
    return [_words(heading + rest) for heading, rest in own]


def _reader(heading: str) -> str:
    return _BEFORE_NAME.split(normalize("NFKC", heading[:-1]), 1)[-1]


def _words(text: str) -> str:
    lines = _CODE.split(text, 1)[0][:MAX_NOTES].splitlines()
    return "\n".join(filter(None, (_MARGIN.sub("", line).strip() for line in lines)))
