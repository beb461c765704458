"""Ways back: backups, the bin, and records that were set aside."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import takewhile

from msgspec import Raw, Struct

from touban.errors import InputError
from touban.pictures import ID_PATTERN
from touban.progress import Progress
from touban.saves.body import Body
from touban.saves.files import Saved
from touban.saves.kind import KIND_NAMES, find_kind
from touban.saves.library import Library, kept_with, preference_key
from touban.saves.packed import PackedLog
from touban.saves.storage.backend import BULK
from touban.saves.storage.records import read_body, read_head, unpack
from touban.saves.storage.stack import read_chunk
from touban.text import msg

_PICTURE_ID = re.compile(ID_PATTERN.encode())


class Backup(Struct, frozen=True):
    key: str
    kind_id: str
    id: str
    title: str
    changed: int


def backups(library: Library) -> list[Backup]:
    """List the backups of all documents, the newest first."""
    found = []
    for key in library.store.find("backup/"):
        if head := library.shelf.head(key):
            _, kind_id, id, _ = key.split("/")
            found.append(Backup(key, kind_id, id, head.title, head.changed))
    return sorted(found, key=lambda backup: -backup.changed)


def fetch_backup(library: Library, key: str, then: Callable[[Progress[Saved]], object]) -> None:
    """Fetch a backup from the disk. `then` is given the work of reading it, which may refuse."""
    library.store.fetch(BULK + key, lambda text: then(_read_backup(key, text)))


def _read_backup(key: str, text: str | None) -> Progress[Saved]:
    if text is None or not key.startswith("backup/"):
        raise InputError(msg("That backup is no longer here."))
    _, kind_id, id, _ = key.split("/")
    kind, head, parts = find_kind(kind_id), read_head(text), text.split("\n")

    def lines() -> Iterator[Raw]:
        for chunk in parts[2:]:
            with suppress(InputError):  # A damaged chunk costs only its own lines.
                numbered = read_chunk(chunk).items()
                yield from (line for at, line in numbered if head.log_start <= at < head.log)

    data = yield from read_body("\n".join(parts[:2]))
    body = yield from Body.read(kind, data, head.version)
    return Saved.whole(body, (yield from PackedLog(kind).fill(lines(), head.version)), id)


def restore_backup(library: Library, backup: Saved) -> Progress[None]:
    """Put a backup in the place of its document, whose present version goes to the bin."""
    yield from library.prepare(backup.kind, backup.id)
    backup.store(library, backup.id)


def empty_bin(library: Library) -> None:
    """Erase what is in the bin, all that is kept with it, and the pictures that nothing names."""
    shown = {kind_id: set(library.entries(kind_id, binned=True)) for kind_id in KIND_NAMES}
    library.refresh()
    with library.transaction():
        for kind_id, entries in shown.items():
            ids = {each.id for each in library.entries(kind_id, binned=True) if each in entries}
            library.store.free(library.shelf.keys_of(kind_id, ids))
            starts = tuple(preference_key(kept_with(kind_id, id)) for id in ids)
            kept = library.store.find(preference_key(""))
            library.store.free(key for key in kept if key.startswith(starts))
    library.refresh()
    _remove_unused_pictures(library)


def _remove_unused_pictures(library: Library) -> None:
    """Keep each picture that a save shows, or that Undo, Redo or a backup could bring back."""
    store, unused = library.store, set(library.pictures.ids)

    def spare(texts: Iterable[str | None]) -> None:
        for text in takewhile(lambda _: unused, filter(None, texts)):
            # A record's value follows its head, and a chunk of steps is a single line.
            packed = text.split("\n", 2)[:2][-1]
            with suppress(InputError):
                unused.difference_update(map(bytes.decode, _PICTURE_ID.findall(unpack(packed))))

    def finish(kept_backups: list[str | None]) -> None:
        if None in kept_backups:  # The disk did not answer.
            return
        spare(kept_backups)
        spare(map(store.get, store.find("head/")))  # One may have changed while the disk was read.
        library.pictures.remove(unused)

    spare(store.get(key) for area in ("head/", "undo/", "redo/") for key in store.find(area))
    if unused:
        store.fetch_all([BULK + key for key in store.find("backup/")], finish)


def damaged(library: Library) -> list[str]:
    return sorted(library.store.find("damaged/"))


def write_damaged(library: Library) -> str:
    """The records exactly as they were found, by key."""
    records = {key: library.store.get(key) for key in damaged(library)}
    return json.dumps(records, indent=2)  # Unlike msgspec, it can write half a surrogate pair.


def erase_damaged(library: Library) -> None:
    library.store.free(damaged(library))
