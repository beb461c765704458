"""Takes in the records that Touban 0.1 keeps in `localStorage`.

Their keys are those of `records.py`, but a backup is a whole record that shares its document's
log. An old copy of the page may write more of them at any time, so every start looks for them.
"""

import zlib
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from touban.errors import InputError
from touban.saves.library import Library
from touban.saves.storage.backend import MemoryStorage, Writes
from touban.saves.storage.records import new_id, packed_in, read_head, write_record
from touban.saves.storage.shelf import Shelf
from touban.text import msg

# A fingerprint of each record that was last taken in: a crash can bring removed ones back.
_ADOPTED = "adopted"
_DOCUMENT_AREAS = {"head": 3, "log": 4, "undo": 4, "redo": 4, "backup": 4}


def adopt(library: Library, records: dict[str, str], release: Callable[[], object]) -> None:
    """Copy old records in one transaction, and call `release` once they were read back from it.

    Nothing here is overwritten: a document whose id is in use goes to the bin under a new one.
    """
    store, old = library.store, MemoryStorage()
    old.texts = dict(records)
    shelf = Shelf(old, library.shelf.clock)
    prints = {key: _fingerprint(key, text) for key, text in records.items()}
    known = set((store.get(_ADOPTED) or "").split())
    fresh = {key for key in records if prints[key] not in known}
    documents: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
    writes: Writes = {}
    for key, text in records.items():
        parts = key.split("/")
        if len(parts) == _DOCUMENT_AREAS.get(parts[0]):
            documents[parts[1], parts[2]].append(key)
        elif key == "unexported" and fresh:
            writes["changes"] = str(library.shelf.count("changes") + shelf.count(key))
        elif key in fresh and parts[0] in ("preference", "damaged") and store.get(key) is None:
            writes[key] = text
    for (kind_id, id), keys in documents.items():
        if not fresh.isdisjoint(keys):
            writes |= _copy_document(library, shelf, kind_id, id, keys)
    writes[_ADOPTED] = " ".join(prints.values())

    def compare(texts: list[str | None]) -> None:
        if texts == list(writes.values()) and not store.storage.warning:
            release()

    store.after_save.append(lambda: store.storage.fetch(list(writes), compare))
    store.write(writes)
    library.refresh()


def _copy_document(library: Library, old: Shelf, kind_id: str, id: str, keys: list[str]) -> Writes:
    head_key = f"head/{kind_id}/{id}"
    writes: Writes = {key: old.store.get(key) for key in keys}
    for key in keys:
        if key.startswith("backup/"):
            with suppress(InputError):  # A damaged one is set aside when it is first listed.
                writes |= old.backup(key, writes[key] or "")
    if library.store.get(head_key) is None:
        return writes
    with suppress(InputError):
        record = writes.get(head_key) or ""
        head = read_head(record)
        writes[head_key] = write_record(replace(head, binned=True), packed_in(record))
        library.store.notice = msg(
            "An older Touban changed “{title}” too. Its version is in the bin, under Saves.",
            title=head.title,
        )
    moved = f"/{kind_id}/{new_id()}"
    return {key.replace(f"/{kind_id}/{id}", moved): text for key, text in writes.items()}


def _fingerprint(key: str, text: str) -> str:
    data = f"{key}\n{text}".encode(errors="surrogatepass")
    return f"{zlib.crc32(data):08x}{zlib.adler32(data):08x}"
