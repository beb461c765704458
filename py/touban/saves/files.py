"""The JSON file that holds one document or a whole library."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from operator import add, truediv
from typing import Annotated, Any

from msgspec import Meta, Raw, Struct, json

from touban.errors import FieldError, InputError
from touban.progress import Progress
from touban.saves.decoding import decode
from touban.saves.kind import KIND_NAMES, Event, Kind, NewerVersionError, Value, find_kind
from touban.saves.library import Library
from touban.saves.limits import (
    MAX_FILE_BYTES,
    MAX_LOG_BYTES,
    MAX_SAVES,
    MAX_VALUES,
    check_count,
    check_size,
    scan_json,
)
from touban.saves.packed import PackedLog, check_logs, whole_log, write_blocks
from touban.saves.pictures import check_picture, named_in
from touban.saves.storage.records import read_body, read_head
from touban.text import msg

FORMAT = 2  # It added the bin, preferences and pictures. A file with none is still of format 1.
# A log up to this long is left readable in the file of one save.
_PLAIN_LOG = 200

# The preferences that mean the same in another browser.
_TRAVELLING = re.compile(r"language|platform|private-\w*|kq-report-with-code")
# A file of everything is filled this far, which leaves room for its frame.
_FILL = 0.95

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


class Extras(Struct, frozen=True):
    """What a file carries besides the saves in use."""

    binned: list[Saved] = []
    preferences: dict[str, str] = {}
    pictures: list[str] = []

    def __bool__(self) -> bool:
        return bool(self.binned or self.preferences or self.pictures)


class Contents(Struct, frozen=True):
    saves: list[Saved]
    extras: Extras


class _Stamp(Struct):
    touban: Version | None = None


class _Stored(Struct, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    kind: str
    version: Version
    id: Id = ""
    value: Raw
    log: Raw = _NO_LOG
    packed_log: list[str] = []
    binned: bool = False


class _File(Struct, omit_defaults=True, forbid_unknown_fields=True):
    touban: Version
    documents: list[_Stored]
    preferences: dict[str, Annotated[str, Meta(max_length=100)]] = {}
    pictures: dict[str, str] = {}


def write_file(
    kind: Kind[Value, Event],
    value: Value,
    events: Sequence[Event | Raw] = (),
    along: Sequence[Saved] = (),
    pictures: dict[str, str] | None = None,
) -> str:
    """Write one save, with the saves and the pictures, by id, that go along with it."""
    stored = [_write(kind, value, events), *(_write(each.kind, each.value) for each in along)]
    file = _File(FORMAT, stored, pictures=pictures) if pictures else _File(1, stored)
    return json.format(json.encode(file)).decode() + "\n"


def write_everything(library: Library) -> str:
    """Write a library that fits in one file."""
    parts = write_parts(library)
    whole = next(parts)
    if any(parts):
        raise InputError(msg("the saves no longer fit in one file"))
    return whole


def write_parts(library: Library) -> Iterator[str]:
    """Write all saves, the bin and preferences, in as few files as the readers' limits allow.

    Changes that the storage refused are included. No game is imported. In a browser, load the
    library's pictures first.
    """
    library.refresh()
    names = [key.partition("/")[2] for key in library.store.find("preference/")]
    chosen = {name: library.preference(name) or "" for name in filter(_TRAVELLING.fullmatch, names)}
    for documents, pictures in _fill_files(library):
        yield json.encode(_File(FORMAT, documents, chosen, pictures)).decode() + "\n"


def file_name(title: str, extension: str = "json") -> str:
    """A name that Windows, macOS and Linux all take."""
    stem = re.sub(r'[\x00-\x20<>:"/\\|?*.]+', " ", title).strip()[:60]
    return f"{stem or 'touban'}.{extension}"


def read_file(content: str | bytes) -> list[Saved]:
    """Read the saves in a file, without those in its bin."""
    from touban.d2.fight.odds.steps import finish  # Not above: listing saves loads no game.

    return finish(read_contents(content)).saves


def read_contents(content: str | bytes) -> Progress[Contents]:
    check_size(len(content), MAX_FILE_BYTES)
    data = content.encode(errors="replace") if isinstance(content, str) else content
    yield from scan_json(data)
    # A newer file may hold anything, so its version is read alone first.
    version = None if re.match(rb"\s*\[", data) else decode(data, _Stamp).touban
    if version is None:
        raise InputError(msg("This JSON is not a Touban save: it has no “touban” field."))
    if version > FORMAT:
        raise NewerVersionError
    check_count(data.count(b'"version"'), MAX_SAVES)  # Each save has one.
    file: _File = decode(data, _File)
    yield from check_logs(stored.packed_log for stored in file.documents)
    chosen = {name: text for name, text in file.preferences.items() if _TRAVELLING.fullmatch(name)}
    for id, address in file.pictures.items():
        check_picture(id, address)
        yield None
    contents = Contents([], Extras([], chosen, list(file.pictures.values())))
    for place, stored in enumerate(file.documents):
        found = contents.extras.binned if stored.binned else contents.saves
        found.append((yield from _read(stored, f"documents[{place}]")))
        yield (place + 1) / len(file.documents)
    return contents


def _write(kind: Kind[Any, Any], value: object, events: Sequence[object] = ()) -> _Stored:
    plain = len(events) <= _PLAIN_LOG
    return _Stored(
        kind=kind.id,
        version=kind.version,
        value=Raw(json.encode(value)),
        log=Raw(json.encode(events)) if plain else _NO_LOG,
        packed_log=[] if plain else write_blocks(events),
    )


def _read(stored: _Stored, root: str) -> Progress[Saved]:
    kind, blocks = find_kind(stored.kind), stored.packed_log
    if blocks and stored.log != _NO_LOG:
        raise FieldError(root, msg("keep only one of “log” and “packed_log”"))
    if blocks and stored.version == kind.version:
        value = kind.read_value(stored.value, f"{root}.value")
        packed = PackedLog(kind, blocks, f"{root}.packed_log")
        yield from packed.check()
        return Saved(kind, value, packed, stored.id)
    log = whole_log(blocks) if blocks else stored.log
    value, events = kind.read(stored.version, stored.value, log, root)
    return Saved(kind, value, events, stored.id)


def _fill_files(library: Library) -> Iterator[tuple[list[_Stored], dict[str, str]]]:
    limits = (MAX_FILE_BYTES, MAX_VALUES, MAX_SAVES, MAX_LOG_BYTES)
    documents: list[_Stored] = []
    pictures: dict[str, str] = {}
    totals = [0] * len(limits)
    for stored, log_size in _stored_documents(library):
        data = json.encode(stored)
        values = len(data) - len(data.translate(None, b",[{"))
        sizes = [len(data), values, data.count(b'"version"'), log_size]
        own = library.pictures.addresses(named_in(data))
        sizes[0] += sum(map(len, own.values()))
        totals = list(map(add, totals, sizes))
        totals[0] -= sum(len(own[id]) for id in own if id in pictures)
        if documents and max(map(truediv, totals, limits)) > _FILL:
            yield documents, pictures
            documents, pictures, totals = [], {}, sizes
        documents.append(stored)
        pictures |= own
    yield documents, pictures


def _stored_documents(library: Library) -> Iterator[tuple[_Stored, int]]:
    """Each document, with the size of its log once inflated."""
    for binned, kind_id in product((False, True), KIND_NAMES):
        for entry in library.entries(kind_id, binned=binned):
            key = f"head/{kind_id}/{entry.id}"
            record = library.store.get(key) or ""
            try:
                head, data = read_head(record), read_body(record)
            except InputError:
                library.shelf.set_aside(key)
                continue
            log, size = library.shelf.log(kind_id, entry.id).blocks(head.log_start, head.log)
            stored = _Stored(
                kind=kind_id,
                version=head.version,
                id=entry.id,
                value=Raw(data),
                packed_log=log,
                binned=binned,
            )
            yield stored, size
