"""One saved thing: its value, its log, and the steps that undo and redo it."""

import zlib
from collections.abc import Callable, Iterable, Sequence
from typing import Generic

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from touban.errors import InputError, ToubanError
from touban.saves.kind import Event, Kind, NewerVersionError, Value
from touban.saves.storage.backend import StorageError
from touban.saves.storage.patches import Patch, apply_patch, make_patch
from touban.saves.storage.records import Head, new_id, read_body, read_head
from touban.saves.storage.shelf import Shelf
from touban.saves.storage.stack import LOG_CHUNK, Stack, join_lines
from touban.saves.storage.store import Writes
from touban.text import Text, msg

UNDO_STEPS = 200


class _Step(Struct, frozen=True, array_like=True):
    """A way to the next state back or forward, from the value whose checksum is `fits`."""

    label: Text
    fits: int
    patch: Patch
    logged: int = 0  # Going back: how many events to take off the log.
    events: tuple[Raw, ...] = ()  # Going forward: the events to put back.


def _encode(value: object) -> bytes:
    try:
        return json.encode(value)
    except UnicodeEncodeError as error:
        raise InputError(
            msg("This text holds half of an emoji or rare character. Type it again.")
        ) from error


class Document(Generic[Value, Event]):
    """Get one from a `Library`. Every change is stored before its method returns."""

    value: Value
    gone = False  # Another tab deleted it, or it can no longer be read.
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
        self._key = f"head/{kind.id}/{id}"
        self._log = shelf.log(kind.id, id)
        self._undo = Stack(shelf.store, f"undo/{kind.id}/{id}", 10)
        self._redo = Stack(shelf.store, f"redo/{kind.id}/{id}", 10)
        self._load()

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
        step = self._top(self._undo, self._head.undo)
        return step.label if step else None

    @property
    def redo_label(self) -> Text | None:
        step = self._top(self._redo, self._head.redo)
        return step.label if step else None

    def log(self, last: int) -> list[Event]:
        """The latest events, oldest first."""
        return self.kind.read_log(join_lines(self._lines(last)))

    def lines(self) -> list[Raw]:
        """The whole log, not decoded."""
        return self._lines(self.log_length)

    def commit(self, value: Value, label: Text, events: Sequence[Event] = ()) -> None:
        data = _encode(value)
        if data == self._data and not events:
            return
        lines = self._verify(data, events)
        self._claim()
        self._advance(value, data, label, lines, 0, self._redo.clear(self._head.redo))

    def undo(self) -> None:
        self._claim()
        head = self._head
        if step := self._top(self._undo, head.undo):
            data = apply_patch(self._data, step.patch)
            events = tuple(self._lines(step.logged))
            forward = _Step(step.label, zlib.crc32(data), make_patch(data, self._data), 0, events)
            writes = self._redo.push(head.redo, [json.encode(forward)])
            head = replace(head, log=head.log - step.logged, undo=head.undo - 1, redo=head.redo + 1)
            self._save(self.kind.read_value(data), data, head, writes)

    def redo(self) -> None:
        self._claim()
        if step := self._top(self._redo, self._head.redo):
            data = apply_patch(self._data, step.patch)
            value = self.kind.read_value(data)
            self._advance(value, data, step.label, step.events, self._head.redo - 1, {})

    def reset(self, value: Value, events: Iterable[object] = (), *, binned: bool = False) -> None:
        """Start again from this value and log, with no steps to undo."""
        data = _encode(value)
        lines = self._verify(data, events)
        self._claim()
        old = self._head
        start, writes = old.log_start, self._undo.clear(old.undo) | self._redo.clear(old.redo)
        # A backup's log is usually there already. It stays, as the other backups need it too.
        if lines != list(map(bytes, self._log.read(start, start + len(lines)))):
            start = old.log
            writes |= self._log.drop(old.log_start, start) | self._log.push(start, lines)
        head = Head(self.kind.version, binned=binned, log_start=start, log=start + len(lines))
        self._save(value, data, head, writes)

    def copy_to_bin(self) -> None:
        copy = Document(self._shelf, self.kind, new_id(), lambda: self.value)
        copy.reset(self.value, self.lines(), binned=True)

    def sync(self) -> bool:
        """Take up what another tab wrote, and say whether it wrote anything."""
        store = self._shelf.store
        if store.overtaken(self._key):
            self.copy_to_bin()
            store.discard(self._key)
            self._shelf.forget()
            store.notice = msg(
                "Another tab changed “{title}” too. This tab’s version is in the bin, under Saves.",
                title=self._head.title,
            )
        elif store.get(self._key) == self._record and not self.gone:
            return False
        self.gone = True
        self._load()
        self.gone = False
        return True

    def _claim(self) -> None:
        if self.sync():
            raise StorageError(
                msg("Another tab changed this first. Its version is shown now; try again.")
            )
        if self._record is not None and not self.stored:
            # A default is about to take the id of something in the bin.
            self._shelf.vacate(self.kind.id, self.id)
            self._record = None

    def _load(self) -> None:
        record = self._shelf.store.get(self._key)
        try:
            if record is not None and not read_head(record).binned:
                return self._read(record)
        except NewerVersionError:
            raise
        except ToubanError:
            self._shelf.set_aside(self._key)
            record = None
        if self._default is None:
            raise InputError(
                msg("This is not saved here. Look in the bin and backups, under Saves.")
            )
        self.value = self._default()
        self._adopt(record, Head(self.kind.version), json.encode(self.value))
        return None

    def _read(self, record: str) -> None:
        head, data = read_head(record), read_body(record)
        if head.version == self.kind.version:
            self.value = self.kind.read_value(data)
            self._adopt(record, head, data)
            return
        log = join_lines(self._log.read(head.log_start, head.log))
        value, events = self.kind.read(head.version, data, log)
        self._adopt(record, head, data)
        self.reset(value, events)

    def _adopt(self, record: str | None, head: Head, data: bytes) -> None:
        self._record, self._head, self._data = record, head, data
        self._checksum = zlib.crc32(data)

    def _verify(self, data: bytes, events: Iterable[object]) -> list[bytes]:
        """Refuse now what could not be opened later."""
        lines = list(map(_encode, events))
        self.kind.read_value(data)
        for start in range(0, len(lines), LOG_CHUNK):
            self.kind.read_log(join_lines(lines[start : start + LOG_CHUNK]))
        return lines

    def _lines(self, last: int) -> list[Raw]:
        return self._log.read(max(self._head.log_start, self._head.log - last), self._head.log)

    def _top(self, stack: Stack, height: int) -> _Step | None:
        steps = [json.decode(line, type=_Step) for line in stack.read(max(0, height - 1), height)]
        return steps[0] if steps and steps[0].fits == self._checksum else None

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
        back = _Step(label, zlib.crc32(data), make_patch(data, self._data), len(lines))
        writes |= self._log.push(head.log, lines) | self._undo.push(head.undo, [json.encode(back)])
        writes |= self._undo.drop(head.undo - UNDO_STEPS, head.undo + 1 - UNDO_STEPS)
        head = replace(head, log=head.log + len(lines), undo=head.undo + 1, redo=redo)
        self._save(value, data, head, writes)

    def _save(self, value: Value, data: bytes, head: Head, writes: Writes) -> None:
        head = replace(head, title=self.kind.title(value), revision=self.revision + 1)
        record = self._shelf.save(self._key, head, data, writes)
        self.value = value
        self._adopt(record, head, data)
