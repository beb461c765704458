"""Bringing documents into a library: first what each would do, then doing what was chosen."""

from collections.abc import Sequence
from itertools import zip_longest
from operator import itemgetter
from typing import Any

from msgspec import Struct

from touban.errors import ToubanError
from touban.progress import Progress, mapped
from touban.saves.document import Document
from touban.saves.files import Extras, Saved
from touban.saves.library import Library, ListedSave
from touban.saves.storage.records import new_id
from touban.text import Text, msg


class Arrival(Struct, frozen=True):
    """`rival` is the saved document with the same id or, failing that, the same title.

    `obstacle` says why it cannot replace that one.
    """

    saved: Saved
    rival: ListedSave | None
    identical: bool = False
    obstacle: Text | None = None


def preview(library: Library, incoming: Sequence[Saved]) -> Progress[list[Arrival]]:
    """Changes nothing. No saved document is the rival of two arrivals."""
    claimed = {(saved.kind.id, saved.id) for saved in incoming}
    by_id: dict[tuple[str, str], ListedSave] = {}
    by_title: dict[tuple[str, str], list[ListedSave]] = {}
    for kind_id in {saved.kind.id for saved in incoming}:
        for entry in library.entries(kind_id):
            by_id[kind_id, entry.id] = entry
            if (kind_id, entry.id) not in claimed:
                by_title.setdefault((kind_id, entry.title), []).append(entry)
    arrivals = {}
    # Of one player's codes in a chat, the latest is the one that may replace their save.
    latest_first = all(saved.log is None and not saved.update for saved in incoming)
    for place, saved in sorted(enumerate(incoming), key=itemgetter(0), reverse=latest_first):
        rival = by_id.pop((saved.kind.id, saved.kind.sole_id or saved.id), None)
        namesakes = by_title.get((saved.kind.id, saved.title))
        if not rival and namesakes and not saved.kind.sole_id:
            rival = namesakes.pop(0)
        if not rival and _rides_along(library, saved, incoming):
            rival = ListedSave(saved.kind.sole_id, "", 0)
        arrivals[place] = Arrival(saved, None)
        if rival:
            arrivals[place] = yield from _compared(library, saved, rival)
        yield len(arrivals) / len(incoming)
    return [arrivals[place] for place in range(len(incoming))]


def _rides_along(library: Library, saved: Saved, incoming: Sequence[Saved]) -> bool:
    """Settings that come with other saves are a rival even to defaults that were never stored.

    Only a whole library that moves into an empty one brings them unasked.
    """
    return bool(saved.kind.sole_id) and len(incoming) > 1 and not (saved.id and library.empty)


def add(library: Library, saved: Saved) -> Document[Any, Any]:
    """Keep the id if it is free, so that bookmarks still work after a move."""
    taken = saved.kind.sole_id or saved.id in library.shelf.heads(saved.kind.id)
    usable = not taken and _addressable(saved.id)
    return saved.store(library, saved.id if usable else "")


def add_extras(library: Library, extras: Extras) -> Progress[None]:
    """Fill the bin with what is not here yet. Take pictures, and preferences never chosen."""
    yield from mapped(library.pictures.add, extras.pictures)
    for saved in extras.binned:
        if saved.id not in library.shelf.heads(saved.kind.id):
            id = saved.id if _addressable(saved.id) else new_id()
            saved.store(library, id)
            library.delete(saved.kind, id)
            yield None
    for name, value in extras.preferences.items():
        if library.preference(name) is None:
            library.set_preference(name, value)


def _addressable(id: str) -> bool:
    return id.isascii() and id.isalnum()


def replace(library: Library, saved: Saved, rival: ListedSave) -> Document[Any, Any]:
    """A new state is a step to undo. A whole document sends the old one to the bin."""
    if saved.log is not None:
        return saved.store(library, rival.id)
    document = _open(library, saved, rival)
    document.commit(saved.over(document.value), msg("Import"))
    return document


def _open(library: Library, saved: Saved, rival: ListedSave) -> Document[Any, Any]:
    return library.open(saved.kind, rival.id, saved.kind.value_type if saved.kind.sole_id else None)


def _compared(library: Library, saved: Saved, rival: ListedSave) -> Progress[Arrival]:
    yield from library.prepare(saved.kind, rival.id)
    try:
        document = _open(library, saved, rival)
    except ToubanError:
        # A rival that turns out to be damaged must not stop the file that mends it.
        return Arrival(saved, rival)
    try:
        replaced = saved.over(document.value)
    except ToubanError as error:
        return Arrival(saved, rival, obstacle=error.reason)
    same = document.value == replaced
    if not same or saved.log is None:
        return Arrival(saved, rival, same)
    for sent, held in zip_longest(saved.log.lines(), document.lines()):
        if sent != held:
            return Arrival(saved, rival)
        yield None
    return Arrival(saved, rival, identical=True)
