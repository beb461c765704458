"""Ways back: backups, the bin, and records that were set aside."""

import json
from collections.abc import Callable
from contextlib import suppress

from msgspec import Raw, Struct

from touban.errors import InputError
from touban.saves.files import Saved
from touban.saves.kind import KIND_NAMES, find_kind
from touban.saves.library import Library
from touban.saves.storage.backend import BULK
from touban.saves.storage.records import read_body, read_head
from touban.saves.storage.stack import join_lines, read_chunk
from touban.text import msg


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


def fetch_backup(library: Library, key: str, then: Callable[[Callable[[], Saved]], object]) -> None:
    """Fetch a backup from the disk. `then` is given a function that decodes it, or refuses to."""

    def read(text: str | None) -> Saved:
        if text is None or not key.startswith("backup/"):
            raise InputError(msg("That backup is no longer here."))
        _, kind_id, id, _ = key.split("/")
        kind, head, parts = find_kind(kind_id), read_head(text), text.split("\n")
        lines: dict[int, Raw] = {}
        for chunk in parts[2:]:
            with suppress(InputError):  # A damaged chunk costs only its own lines.
                lines |= read_chunk(chunk)
        log = join_lines([line for at, line in lines.items() if head.log_start <= at < head.log])
        return Saved(kind, *kind.read(head.version, read_body("\n".join(parts[:2])), log), id)

    library.store.fetch(BULK + key, lambda text: then(lambda: read(text)))


def restore_backup(library: Library, backup: Saved) -> None:
    """Put a backup in the place of its document, whose present version goes to the bin."""
    library.create(backup.kind, backup.value, backup.log or (), backup.id)


def restore_from_bin(library: Library, kind_id: str, id: str) -> None:
    with library.transaction():
        library.restore(kind_id, id)
        kind = find_kind(kind_id)
        if kind.sole_id not in ("", id):
            library.create(kind, library.open(kind, id).value)
            library.store.write(dict.fromkeys(library.shelf.keys_of(kind_id, {id})))
            library.refresh()


def empty_bin(library: Library) -> None:
    library.refresh()
    with library.transaction():
        for kind_id in KIND_NAMES:
            ids = {entry.id for entry in library.entries(kind_id, binned=True)}
            library.store.free(library.shelf.keys_of(kind_id, ids))
    library.refresh()


def damaged(library: Library) -> list[str]:
    return sorted(library.store.find("damaged/"))


def write_damaged(library: Library) -> str:
    """The records exactly as they were found, by key."""
    records = {key: library.store.get(key) for key in damaged(library)}
    return json.dumps(records, indent=2)  # Unlike msgspec, it can write half a surrogate pair.


def erase_damaged(library: Library) -> None:
    library.store.free(damaged(library))
