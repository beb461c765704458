"""Ways back: backups, the bin, and records that were set aside."""

import json

from msgspec import Struct

from touban.errors import InputError
from touban.saves.kind import KIND_NAMES, find_kind
from touban.saves.library import Library
from touban.saves.storage.records import read_body, read_head
from touban.saves.storage.stack import join_lines
from touban.text import msg


class Backup(Struct, frozen=True):
    key: str
    kind_id: str
    id: str
    title: str
    changed: int


def backups(library: Library) -> list[Backup]:
    """The newest first."""
    found = []
    for key in library.store.find("backup/"):
        if head := library.shelf.head(key):
            _, kind_id, id, _ = key.split("/")
            found.append(Backup(key, kind_id, id, head.title, head.changed))
    return sorted(found, key=lambda backup: -backup.changed)


def restore_backup(library: Library, key: str) -> None:
    """The document's present version goes to the bin."""
    record = library.store.get(key)
    if record is None or not key.startswith("backup/"):
        raise InputError(msg("That backup is no longer here."))
    _, kind_id, id, _ = key.split("/")
    kind, head = find_kind(kind_id), read_head(record)
    log = join_lines(library.shelf.log(kind_id, id).read(head.log_start, head.log))
    library.create(kind, *kind.read(head.version, read_body(record), log), id)


def restore_from_bin(library: Library, kind_id: str, id: str) -> None:
    library.restore(kind_id, id)
    kind = find_kind(kind_id)
    if kind.sole_id not in ("", id):
        library.create(kind, library.open(kind, id).value)
        library.delete(kind, id)
        _erase(library, kind_id, id)


def empty_bin(library: Library) -> None:
    library.refresh()
    for kind_id in KIND_NAMES:
        for entry in library.entries(kind_id, binned=True):
            _erase(library, kind_id, entry.id)
    library.refresh()


def damaged(library: Library) -> list[str]:
    return sorted(library.store.find("damaged/"))


def write_damaged(library: Library) -> str:
    """The records exactly as they were found, by key."""
    records = {key: library.store.get(key) for key in damaged(library)}
    return json.dumps(records, indent=2)  # Unlike msgspec, it can write half a surrogate pair.


def erase_damaged(library: Library) -> None:
    for key in damaged(library):
        library.store.put(key, None)
    library.refresh()


def _erase(library: Library, kind_id: str, id: str) -> None:
    keys = library.shelf.keys_of(kind_id, id)
    library.store.write(keys[-1], dict.fromkeys(reversed(keys)))
    library.shelf.forget()
