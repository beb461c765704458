"""The JSON file that holds one document or a whole library."""

import re
from collections.abc import Callable, Iterable
from itertools import product
from operator import add, truediv
from typing import Annotated, Any

from msgspec import UNSET, Meta, Raw, Struct, UnsetType, json

from touban.errors import FieldError, InputError
from touban.progress import Progress, finish, mapped
from touban.saves.body import LARGE, Body
from touban.saves.decoding import decode
from touban.saves.document import Document
from touban.saves.kind import KIND_NAMES, Event, Kind, NewerVersionError, Value, find_kind
from touban.saves.library import Library
from touban.saves.limits import (
    MAX_FILE_BYTES,
    MAX_LOG_BYTES,
    MAX_SAVES,
    MAX_VALUES,
    check_count,
    check_size,
    count_values,
    scan_json,
)
from touban.saves.packed import PackedLog, check_logs, lines_in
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

Version = Annotated[int, Meta(ge=1)]
Id = Annotated[str, Meta(max_length=200, pattern="^[^/]*$")]


class Saved(Struct, frozen=True):
    """A document on its way in. Codes and rows carry no log, which differs from an empty one.

    A row holds only part of a value, so it has `update`, which applies it to a saved one.
    """

    kind: Kind[Any, Any]
    value: Any
    log: PackedLog | None = None
    id: str = ""
    update: Callable[[Any], Any] | None = None
    body: Body[Any] | None = None  # Of a large value, which is then quick to store.

    @classmethod
    def whole(cls, body: Body[Any], log: PackedLog, id: str) -> "Saved":
        return cls(body.kind, body.value, log, id, body=body if body.large else None)

    def store(self, library: Library, id: str) -> Document[Any, Any]:
        """Make it a document. Whatever had the id goes to the bin."""
        return library.create(self.kind, self.body or self.value, self.log or (), id)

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
    log: list[Raw] | UnsetType = UNSET
    packed_log: list[str] = []
    binned: bool = False


class _File(Struct, omit_defaults=True, forbid_unknown_fields=True):
    touban: Version
    documents: list[_Stored]
    preferences: dict[str, Annotated[str, Meta(max_length=100)]] = {}
    pictures: dict[str, str] = {}


def write_file(kind: Kind[Value, Event], value: Value, events: Iterable[Event] = ()) -> str:
    """Write one save."""
    save = Body(kind, value, [json.encode(value)]), PackedLog.of(kind, events)
    return write_saves([save], {}).decode()


def write_saves(saves: list[tuple[Body[Any], PackedLog]], pictures: dict[str, str]) -> bytes:
    """Write a few saves, with their pictures by id. A small file is laid out to be read."""
    stored = [_write(body, log) for body, log in saves]
    data = json.encode(_File(FORMAT, stored, pictures=pictures) if pictures else _File(1, stored))
    check_size(len(data), MAX_FILE_BYTES)
    return data if len(data) > LARGE else json.format(data) + b"\n"


def write_everything(library: Library) -> Progress[bytes]:
    """Write a library that fits in one file."""
    whole, *more = yield from write_parts(library)
    if more:
        raise InputError(msg("the saves no longer fit in one file"))
    return whole


def write_parts(library: Library) -> Progress[list[bytes]]:
    """Write all saves, the bin and preferences, in as few files as the readers' limits allow.

    Changes that the storage refused are included. No game is imported. In a browser, load the
    library's pictures first.
    """
    library.refresh()
    names = [key.partition("/")[2] for key in library.store.find("preference/")]
    chosen = {name: library.preference(name) or "" for name in filter(_TRAVELLING.fullmatch, names)}
    limits = (MAX_FILE_BYTES, MAX_VALUES, MAX_SAVES, MAX_LOG_BYTES)
    files, totals = [_File(FORMAT, [], chosen)], [0] * len(limits)

    def file_with_room(*sizes: int) -> _File:
        totals[:] = map(add, totals, sizes)
        if totals != list(sizes) and max(map(truediv, totals, limits)) > _FILL:
            files.append(_File(FORMAT, [], chosen))
            totals[:] = sizes
        return files[-1]

    named: dict[str, None] = {}
    for binned, kind_id in product((False, True), KIND_NAMES):
        library.shelf.heads(kind_id)  # Reading them takes as long as sorting them.
        yield None
        for entry in library.entries(kind_id, binned=binned):
            if found := (yield from _stored(library, kind_id, entry.id)):
                data = json.encode(found[0])
                yield None
                sizes = len(data), count_values(data), data.count(b'"version"'), found[1]
                yield None
                file_with_room(*sizes).documents.append(found[0])
                named |= dict.fromkeys(named_in(data))
    for id, address in library.pictures.addresses(named).items():
        file_with_room(len(address) + len(id) + 6, 2, 0, 0).pictures[id] = address
    return (yield from mapped(lambda file: json.encode(file) + b"\n", files))


def file_name(title: str, extension: str = "json") -> str:
    """A name that Windows, macOS and Linux all take."""
    stem = re.sub(r'[\x00-\x20<>:"/\\|?*.]+', " ", title).strip()[:60]
    return f"{stem or 'touban'}.{extension}"


def read_file(content: str | bytes) -> list[Saved]:
    """Read the saves in a file, without those in its bin."""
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
    yield None
    check_count(data.count(b'"version"'), MAX_SAVES)  # Each save has one.
    yield None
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


def _write(body: Body[Any], log: PackedLog) -> _Stored:
    plain = len(log) <= _PLAIN_LOG
    return _Stored(
        kind=body.kind.id,
        version=body.kind.version,
        value=Raw(body.data),
        log=list(log.lines()) if plain else UNSET,
        packed_log=[] if plain else log.blocks,
    )


def _read(stored: _Stored, root: str) -> Progress[Saved]:
    kind = find_kind(stored.kind)
    if stored.packed_log and stored.log:
        raise FieldError(root, msg("keep only one of “log” and “packed_log”"))
    body = yield from Body.read(kind, stored.value, stored.version, f"{root}.value")
    lines = stored.log or lines_in(stored.packed_log)
    path = f"{root}.log" if stored.log else f"{root}.packed_log"
    log = yield from PackedLog(kind).fill(lines, stored.version, path)
    return Saved.whole(body, log, stored.id)


def _stored(library: Library, kind_id: str, id: str) -> Progress[tuple[_Stored, int] | None]:
    """Take a document from storage, with the size of its log once inflated."""
    key = f"head/{kind_id}/{id}"
    if (record := library.store.get(key)) is None:
        return None
    try:
        head = read_head(record)
        blocks = library.shelf.log(kind_id, id).blocks(head.log_start, head.log)
        value = Raw((yield from read_body(record)))
    except InputError:
        if library.store.get(key) == record:
            library.shelf.set_aside(key)
        return None
    stored = _Stored(kind=kind_id, version=head.version, id=id, value=value, binned=head.binned)
    log_size = 0
    for block, size in blocks:
        stored.packed_log.append(block)
        log_size += size
        yield None
    return stored, log_size
