"""One saved thing: its value, its log, and the steps that undo and redo it."""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic

from msgspec import Raw, json
from msgspec.structs import replace

from touban.errors import InputError, ToubanError
from touban.progress import Progress, finish
from touban.saves.decoding import encode
from touban.saves.kind import Event, Kind, NewerVersionError, Value
from touban.saves.limits import check_save
from touban.saves.packed import PackedLog
from touban.saves.storage.backend import StorageError, Writes
from touban.saves.storage.patches import apply_patch, make_patch
from touban.saves.storage.records import Head, read_body, read_head, write_record
from touban.saves.storage.shelf import Shelf
from touban.saves.storage.steps import UndoStep, UndoSteps
from touban.saves.storage.store import CHANGED_ELSEWHERE
from touban.text import Text, msg

UNDO_STEPS = 200


def upgrade(shelf: Shelf, kind: Kind[Any, Any], id: str) -> Progress[None]:
    """Migrate a stored document if it is of an older version, and keep the original as a backup."""
    key = f"head/{kind.id}/{id}"
    record, head = shelf.store.get(key), shelf.head(key)
    if not (record and head) or head.binned or head.version == kind.version:
        return
    old, stack = read_body(record), shelf.log(kind.id, id)
    new = json.encode(kind.read_value(old, head.version))
    log = yield from PackedLog(kind).fill(stack.read(head.log_start, head.log), head.version)
    if shelf.store.get(key) != record:  # Another tab was quicker.
        return
    writes = shelf.backup(f"backup/{kind.id}/{id}/version{head.version}", record)
    writes |= stack.replace(head.log, log.blocks)
    for area, height in ("undo", head.undo), ("redo", head.redo):
        writes |= UndoSteps(shelf.store, f"{area}/{kind.id}/{id}").refit(height, old, new)
    # It keeps its time and stamp: it is no change of the user's, and any tab writes the same.
    head = replace(head, version=kind.version, log_start=0, log=len(log))
    shelf.store.write(writes | {key: write_record(head, new)})


class Document(Generic[Value, Event]):
    """Get one from a `Library`. A change shows at once, and reaches the disk moments later."""

    value: Value
    gone = False  # Another tab deleted it, or it can no longer be read.
    backup_of: str | None = None  # In a preview, the id of the document that it is a backup of.
    follower: Callable[[Value], None] | None = None  # Given the former value after each step.
    _record: str | None

    def __init__(
        self,
        shelf: Shelf,
        kind: Kind[Value, Event],
        id: str,
        default: Callable[[], Value] | None = None,
    ) -> None:
        self.kind = kind
        self.id = id
        self._shelf = shelf
        self._default = default
        self.key = f"head/{kind.id}/{id}"
        self._log = shelf.log(kind.id, id)
        self._undo = UndoSteps(shelf.store, f"undo/{kind.id}/{id}")
        self._redo = UndoSteps(shelf.store, f"redo/{kind.id}/{id}")
        self._load()

    @classmethod
    def created(
        cls, shelf: Shelf, kind: Kind[Value, Event], id: str, value: Value, events: Iterable[object]
    ) -> "Document[Value, Event]":
        """Store a new document, and give it as it would be opened."""
        document = cls(shelf, kind, id, lambda: value)
        document.reset(value, events)
        document._default = None
        return document

    @property
    def stored(self) -> bool:
        """False for a default that nobody has changed yet."""
        return self._record is not None and not read_head(self._record).binned

    @property
    def revision(self) -> int:
        """A number that rises with every change, undo included."""
        return self._head.revision

    @property
    def log_length(self) -> int:
        return self._head.log - self._head.log_start

    @property
    def undo_label(self) -> Text | None:
        step = self._undo.top(self._head.undo, self._checksum)
        return step.label if step else None

    @property
    def redo_label(self) -> Text | None:
        step = self._redo.top(self._head.redo, self._checksum)
        return step.label if step else None

    def log(self, last: int) -> list[Event]:
        """The latest events, oldest first."""
        return self.kind.read_log(self._lines(last))

    def events(self) -> Iterator[Event]:
        """The whole log as it is now, each event decoded when it is reached."""
        return (self.kind.read_log([line])[0] for line in self.lines())

    def lines(self) -> Iterator[Raw]:
        """The whole log as it is now, not decoded."""
        return self._lines(self.log_length)

    def commit(self, value: Value, label: Text, events: Sequence[Event] = ()) -> None:
        data, lines = encode(value), list(map(encode, events))
        if data == self._data and not events:
            return
        self._verify(data)
        self.kind.read_log(lines)
        self._claim()
        self._advance(value, data, label, lines, 0, self._redo.clear(self._head.redo))

    def undo(self) -> None:
        self._claim()
        head = self._head
        if step := self._undo.top(head.undo, self._checksum):
            value, data, _, writes = self._follow(step, self._undo, head.undo)
            events = tuple(self._lines(step.logged))
            writes |= self._redo.add(head.redo, self._step_from(data, step.label, 0, events))
            head = replace(head, log=head.log - step.logged, undo=head.undo - 1, redo=head.redo + 1)
            self._save(value, data, head, writes | self._due_backup())

    def redo(self) -> None:
        self._claim()
        if step := self._redo.top(self._head.redo, self._checksum):
            value, data, lines, writes = self._follow(step, self._redo, self._head.redo)
            self._advance(value, data, step.label, lines, self._head.redo - 1, writes)

    def reset(self, value: Value, events: Iterable[object] = ()) -> None:
        """Start again from this value and log. What was stored goes to the bin with its steps."""
        data, log = encode(value), PackedLog.of(self.kind, events)
        value = self._verify(data)
        self._claim()
        old = self._head
        with self._shelf.store.transaction():
            if self.stored:
                self._shelf.copy_to_bin(self.kind.id, self.id)
            writes = self._undo.clear(old.undo) | self._redo.clear(old.redo)
            head = Head(self.kind.version, log=len(log))
            self._save(value, data, head, writes | self._log.replace(old.log, log.blocks))

    def sync(self) -> bool:
        """Take up what another tab wrote, and say whether it wrote anything."""
        if self._shelf.store.get(self.key) == self._record and not self.gone:
            return False
        self.gone = True
        self._load()
        self.gone = False
        return True

    def _claim(self) -> None:
        if self.backup_of is not None:
            raise StorageError(msg("A backup cannot be changed. Restore it first."))
        if self.sync():
            raise StorageError(CHANGED_ELSEWHERE)
        if self._record is not None and not self.stored:
            # A default is about to take the id of something in the bin.
            self._shelf.vacate(self.kind.id, self.id)
            self._record = None

    def _load(self) -> None:
        record = self._shelf.store.get(self.key)
        try:
            if record is not None and not read_head(record).binned:
                return self._read(record)
        except NewerVersionError:
            raise
        except ToubanError:
            self._shelf.set_aside(self.key)
            record = None
        if self._default is None:
            raise InputError(
                msg("This is not saved here. Look in the bin and backups, under Saves.")
            )
        self.value = self._default()
        self._adopt(record, Head(self.kind.version), json.encode(self.value))
        return None

    def _read(self, record: str) -> None:
        if read_head(record).version != self.kind.version:
            finish(upgrade(self._shelf, self.kind, self.id))
            record = self._shelf.store.get(self.key) or ""
        data = read_body(record)
        self.value = self.kind.read_value(data)
        self._adopt(record, read_head(record), data)

    def _adopt(self, record: str | None, head: Head, data: bytes) -> None:
        self._record, self._head, self._data = record, head, data
        self._checksum = zlib.crc32(data)

    def _verify(self, data: bytes) -> Value:
        """Refuse now what could not be opened later, or give it as it will be."""
        check_save(data)
        return self.kind.read_value(data)

    def _lines(self, last: int) -> Iterator[Raw]:
        return self._log.read(max(self._head.log_start, self._head.log - last), self._head.log)

    def _step_from(
        self, data: bytes, label: Text, logged: int, events: tuple[Raw, ...] = ()
    ) -> UndoStep:
        """The step that leads from `data` to the present value."""
        patch = make_patch(data, self._data)
        return UndoStep(label, zlib.crc32(data), patch, logged, events, self.kind.version)

    def _follow(
        self, step: UndoStep, steps: UndoSteps, height: int
    ) -> tuple[Value, bytes, list[bytes], Writes]:
        """Where a step leads: the value, its JSON, its log lines, and a write to the next step."""
        found = apply_patch(self._data, step.patch)
        value = self.kind.read_value(found, step.version)
        events = self.kind.read_log(step.events, step.version)
        data = json.encode(value)
        return value, data, list(map(json.encode, events)), steps.refit(height - 1, found, data)

    def _due_backup(self) -> Writes:
        return self._shelf.due_backup(self.kind.id, self.id, self._record) if self._record else {}

    def _advance(
        self,
        value: Value,
        data: bytes,
        label: Text,
        lines: Sequence[bytes | Raw],
        redo: int,
        writes: Writes,
    ) -> None:
        head = self._head
        writes |= self._log.push(head.log, lines) | self._due_backup()
        writes |= self._undo.add(head.undo, self._step_from(data, label, len(lines)))
        writes |= self._undo.drop(head.undo - UNDO_STEPS, head.undo + 1 - UNDO_STEPS)
        head = replace(head, log=head.log + len(lines), undo=head.undo + 1, redo=redo)
        self._save(value, data, head, writes)

    def _save(self, value: Value, data: bytes, head: Head, writes: Writes) -> None:
        head = replace(head, title=self.kind.title(value), revision=self.revision + 1)
        record = self._shelf.save(self.kind.id, self.id, write_record(head, data), writes)
        before, self.value = self.value, value
        self._adopt(record, head, data)
        if self.follower:
            self.follower(before)
