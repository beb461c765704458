"""One saved thing: its value, its log, and the steps that undo and redo it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic

from msgspec import Raw
from msgspec.structs import replace

from touban.errors import InputError, StaleError, ToubanError
from touban.progress import Progress, finish
from touban.saves.body import Body
from touban.saves.decoding import encode
from touban.saves.kind import Event, Kind, NewerVersionError, Value
from touban.saves.packed import PackedLog
from touban.saves.storage.backend import StorageError, Writes
from touban.saves.storage.records import Head, read_body, read_head, write_record
from touban.saves.storage.shelf import Shelf
from touban.saves.storage.steps import UndoStep, UndoSteps
from touban.saves.storage.store import CHANGED_ELSEWHERE
from touban.text import Text, msg

UNDO_STEPS = 200
NOT_SAVED = msg("This is not saved here. Look in the bin and backups, under Saves.")


def read_stored(
    shelf: Shelf, kind: Kind[Value, Any], id: str, like: Body[Value] | None = None
) -> Progress[Body[Value] | None]:
    """Read the value of a document that is in use. `like` is an earlier one, if that is at hand.

    One of an older version is migrated, and the original is kept as a backup.
    """
    key = f"head/{kind.id}/{id}"
    record = shelf.store.get(key)
    if record is None or (head := read_head(record)).binned:
        return None
    body: Body[Value] | None = shelf.bodies.get((key, head.stamp))
    if body and head.version == kind.version:
        return body
    old = yield from read_body(record)
    body = yield from Body.read(kind, old, head.version, like=like)
    if head.version != kind.version:
        stack = shelf.log(kind.id, id)
        log = yield from PackedLog(kind).fill(stack.read(head.log_start, head.log), head.version)
        if shelf.store.get(key) != record:  # Another tab was quicker.
            return None
        writes = shelf.backup(f"backup/{kind.id}/{id}/version{head.version}", record)
        writes |= stack.replace(head.log, log.blocks)
        for area, height in ("undo", head.undo), ("redo", head.redo):
            writes |= UndoSteps(shelf.store, f"{area}/{kind.id}/{id}").refit(height, old, body.data)
        # It keeps its time and stamp: it is no change of the user's, and any tab writes the same.
        head = replace(head, version=kind.version, log_start=0, log=len(log))
        shelf.store.write(writes | {key: write_record(head, body.packed())})
    if body.large:
        shelf.bodies[key, head.stamp] = body
    return body


class Document(Generic[Value, Event]):
    """Get one from a `Library`. A change shows at once, and reaches the disk moments later."""

    value: Value
    body: Body[Value]
    gone = False  # Another tab deleted it, or it can no longer be read.
    backup_of: str | None = None  # In a preview, the id of the document that it is a backup of.
    follower: Callable[[Value], None] | None = None  # Given the former value after each step.
    _record: str | None

    def __init__(
        self,
        shelf: Shelf,
        kind: Kind[Value, Event],
        id: str,
        default: Callable[[], Value | Body[Value]] | None = None,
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
        cls,
        shelf: Shelf,
        kind: Kind[Value, Event],
        id: str,
        body: Body[Value],
        events: Iterable[object],
    ) -> "Document[Value, Event]":
        """Store a new document, and give it as it would be opened."""
        document = cls(shelf, kind, id, lambda: body)
        document.reset(body, events)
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
        step = self._undo.top(self._head.undo, self.body.checksum)
        return step.label if step else None

    @property
    def redo_label(self) -> Text | None:
        step = self._redo.top(self._head.redo, self.body.checksum)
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
        body, lines = self.body.changed(value), list(map(encode, events))
        if body.holds_same(self.body) and not events:
            return
        self.kind.read_log(lines)
        self._claim()
        self._advance(body, label, lines, 0, self._redo.clear(self._head.redo))

    def undo(self) -> None:
        finish(self.undoing())

    def redo(self) -> None:
        finish(self.redoing())

    def undoing(self) -> Progress[None]:
        """Undo, with pauses if the value is large."""
        self._claim()
        head = self._head
        if step := self._undo.top(head.undo, self.body.checksum):
            body, writes = yield from self._follow(step, self._undo, head.undo)
            events = tuple(self._lines(step.logged))
            writes |= self._redo.add(head.redo, self._step_from(body, step.label, 0, events))
            head = replace(head, log=head.log - step.logged, undo=head.undo - 1, redo=head.redo + 1)
            self._save(body, head, writes | self._due_backup())

    def redoing(self) -> Progress[None]:
        """Redo, with pauses if the value is large."""
        self._claim()
        if step := self._redo.top(self._head.redo, self.body.checksum):
            body, writes = yield from self._follow(step, self._redo, self._head.redo)
            lines = list(map(encode, self.kind.read_log(step.events, step.version)))
            self._advance(body, step.label, lines, self._head.redo - 1, writes)

    def reset(self, value: Value | Body[Value], events: Iterable[object] = ()) -> None:
        """Start again from this value and log. What was stored goes to the bin with its steps."""
        body, log = Body.of(self.kind, value), PackedLog.of(self.kind, events)
        self._claim()
        old = self._head
        with self._shelf.store.transaction():
            if self.stored:
                self._shelf.copy(self.kind.id, self.id)
            writes = self._undo.clear(old.undo) | self._redo.clear(old.redo)
            head = Head(self.kind.version, log=len(log))
            self._save(body, head, writes | self._log.replace(old.log, log.blocks))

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
            self._shelf.move(self.kind.id, self.id)
            self._record = None

    def _load(self) -> None:
        try:
            body = finish(read_stored(self._shelf, self.kind, self.id, getattr(self, "body", None)))
        except NewerVersionError:
            raise
        except ToubanError:
            self._shelf.set_aside(self.key)
            body = None
        record = self._shelf.store.get(self.key)
        if body and record:
            self._adopt(record, read_head(record), body)
        elif self._default is None:
            raise InputError(NOT_SAVED)
        else:
            made = self._default()  # Not checked until it is stored, which keeps start-up short.
            body = made if isinstance(made, Body) else Body(self.kind, made, [encode(made)])
            self._adopt(record, Head(self.kind.version), body)

    def _adopt(self, record: str | None, head: Head, body: Body[Value]) -> None:
        self._record, self._head, self.body, self.value = record, head, body, body.value

    def _lines(self, last: int) -> Iterator[Raw]:
        return self._log.read(max(self._head.log_start, self._head.log - last), self._head.log)

    def _step_from(
        self, body: Body[Value], label: Text, logged: int, events: tuple[Raw, ...] = ()
    ) -> UndoStep:
        """The step that leads from `body` to the present value."""
        patch = body.patch_to(self.body)
        return UndoStep(label, body.checksum, patch, logged, events, self.kind.version)

    def _follow(
        self, step: UndoStep, steps: UndoSteps, height: int
    ) -> Progress[tuple[Body[Value], Writes]]:
        """Find where a step leads, and the write that makes the next step start there."""
        start = self.body
        found = start.patched(step.patch)
        body = yield from Body.read(self.kind, found, step.version, like=start)
        if start.large:
            yield None
            self._claim()
            if self.body is not start:
                raise StaleError
        return body, steps.refit(height - 1, found, body.data)

    def _due_backup(self) -> Writes:
        return self._shelf.due_backup(self.kind.id, self.id, self._record) if self._record else {}

    def _advance(
        self, body: Body[Value], label: Text, lines: list[bytes], redo: int, writes: Writes
    ) -> None:
        head = self._head
        writes |= self._log.push(head.log, lines) | self._due_backup()
        writes |= self._undo.add(head.undo, self._step_from(body, label, len(lines)))
        writes |= self._undo.drop(head.undo - UNDO_STEPS, head.undo + 1 - UNDO_STEPS)
        head = replace(head, log=head.log + len(lines), undo=head.undo + 1, redo=redo)
        self._save(body, head, writes)

    def _save(self, body: Body[Value], head: Head, writes: Writes) -> None:
        head = replace(head, title=self.kind.title(body.value), revision=self.revision + 1)
        record = self._shelf.save(self.kind.id, self.id, head, body.packed(), writes)
        before = self.value
        self._adopt(record, read_head(record), body)
        if body.large:
            self._shelf.bodies[self.key, self._head.stamp] = body
        if self.follower:
            self.follower(before)
