"""The JSON file that holds one document or a whole library."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, json

from touban.errors import FieldError, InputError
from touban.saves.decoding import decode
from touban.saves.kind import KIND_NAMES, Event, Kind, NewerVersionError, Value, find_kind
from touban.saves.library import Library
from touban.saves.limits import MAX_FILE_BYTES, MAX_SAVES, check_count, check_json, check_size
from touban.saves.packed import PackedLog, check_logs, whole_log, write_blocks
from touban.saves.storage.records import read_body, read_head
from touban.text import msg

FORMAT = 1
# A log up to this long is left readable in the file of one save.
_PLAIN_LOG = 200

_NO_LOG = Raw(b"[]")

Version = Annotated[int, Meta(ge=1)]
Id = Annotated[str, Meta(max_length=200, pattern="^[^/]*$")]


class Saved(Struct, frozen=True):
    """A document on its way in. Codes and rows carry no log, which differs from an empty one.

    A row holds only part of a value, so it has `update`, which applies it to a saved one.
    """

    kind: Kind[Any, Any]
    value: Any
    log: Sequence[Any] | PackedLog | None = None
    id: str = ""
    update: Callable[[Any], Any] | None = None

    def over(self, value: Any) -> Any:
        """What a saved value becomes when this replaces it."""
        if self.update:
            return self.update(value)
        return self.kind.merge(value, self.value) if self.log is None else self.value

    @property
    def title(self) -> str:
        return self.kind.title(self.value)


class _Stamp(Struct):
    touban: Version | None = None


class _Stored(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: str
    version: Version
    id: Id = ""
    value: Raw
    log: Raw = _NO_LOG
    packed_log: list[str] = []


class _File(Struct, forbid_unknown_fields=True):
    touban: Version
    documents: list[_Stored]


def write_file(
    kind: Kind[Value, Event],
    value: Value,
    events: Sequence[Event | Raw] = (),
    along: Sequence[Saved] = (),
) -> str:
    stored = [_write(kind, value, events), *(_write(each.kind, each.value) for each in along)]
    return json.format(json.encode(_File(FORMAT, stored))).decode() + "\n"


def write_everything(library: Library) -> str:
    """All but the bin, changes that the storage refused included. No game is imported."""
    library.refresh()
    return json.encode(_File(FORMAT, list(_stored_documents(library)))).decode() + "\n"


def file_name(title: str, extension: str = "json") -> str:
    """A name that Windows, macOS and Linux all take."""
    stem = re.sub(r'[\x00-\x20<>:"/\\|?*.]+', " ", title).strip()[:60]
    return f"{stem or 'touban'}.{extension}"


def read_file(content: str | bytes) -> list[Saved]:
    check_size(len(content), MAX_FILE_BYTES)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    check_json(data)
    # A newer file may hold anything, so its version is read alone first.
    version = None if re.match(rb"\s*\[", data) else decode(data, _Stamp).touban
    if version is None:
        raise InputError(msg("This JSON is not a Touban save: it has no “touban” field."))
    if version > FORMAT:
        raise NewerVersionError
    check_count(data.count(b'"version"'), MAX_SAVES)  # Each save has one.
    documents = decode(data, _File).documents
    check_logs(stored.packed_log for stored in documents)
    return [_read(stored, f"documents[{place}]") for place, stored in enumerate(documents)]


def _write(kind: Kind[Any, Any], value: object, events: Sequence[object] = ()) -> _Stored:
    plain = len(events) <= _PLAIN_LOG
    return _Stored(
        kind=kind.id,
        version=kind.version,
        value=Raw(json.encode(value)),
        log=Raw(json.encode(events)) if plain else _NO_LOG,
        packed_log=[] if plain else write_blocks(events),
    )


def _read(stored: _Stored, root: str) -> Saved:
    kind, blocks = find_kind(stored.kind), stored.packed_log
    if blocks and stored.log != _NO_LOG:
        raise FieldError(root, msg("keep only one of “log” and “packed_log”"))
    if blocks and stored.version == kind.version:
        value = kind.read_value(stored.value, f"{root}.value")
        return Saved(kind, value, PackedLog(kind, blocks, f"{root}.packed_log"), stored.id)
    log = whole_log(blocks) if blocks else stored.log
    value, events = kind.read(stored.version, stored.value, log, root)
    return Saved(kind, value, events, stored.id)


def _stored_documents(library: Library) -> Iterator[_Stored]:
    for kind_id in KIND_NAMES:
        for entry in library.entries(kind_id):
            key = f"head/{kind_id}/{entry.id}"
            record = library.store.get(key) or ""
            try:
                head, data = read_head(record), read_body(record)
            except InputError:
                library.shelf.set_aside(key)
                continue
            log = library.shelf.log(kind_id, entry.id).blocks(head.log_start, head.log)
            yield _Stored(
                kind=kind_id, version=head.version, id=entry.id, value=Raw(data), packed_log=log
            )
