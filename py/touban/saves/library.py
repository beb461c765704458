"""Everything that one browser has saved. No game is imported until one is opened."""

import time
from collections.abc import Callable, Iterable, MutableMapping
from contextlib import AbstractContextManager, suppress
from typing import Any, cast
from weakref import WeakValueDictionary

from msgspec import Struct
from msgspec.structs import replace

from touban.errors import InputError, ToubanError
from touban.progress import Progress, Result
from touban.saves.body import Body
from touban.saves.document import NOT_SAVED, Document, read_stored
from touban.saves.kind import KIND_NAMES, Event, Kind, Value, find_kind
from touban.saves.pictures import Pictures
from touban.saves.storage.backend import MemoryStorage, Storage
from touban.saves.storage.records import CHANGES, new_id, packed_in, read_head
from touban.saves.storage.shelf import Shelf
from touban.text import Text, msg
from touban.typed import excerpt

EXAMPLE_ID = "example"
PREVIEW_ID = "backup-preview"
_WORTH_KEEPING = 5  # Changes.
_LONG_LOG = 500  # Lines
_LONG_RECORD = 30_000  # Characters. Compressed, a large value may take no more.


class ListedSave(Struct, frozen=True):
    id: str
    title: str
    changed: int  # Seconds since 1970.


class Library:
    def __init__(self, storage: Storage, clock: Callable[[], float] = time.time) -> None:
        self.shelf = Shelf(storage, clock)
        self.store = self.shelf.store
        self.pictures = Pictures(self.store)
        self._documents: MutableMapping[tuple[str, str], Document[Any, Any]] = {}
        self._prepared: object = None  # Keeps a body on the shelf until it is opened.

    @property
    def trouble(self) -> Text | None:
        """What the user must be told on every screen."""
        return self.store.failure or self.store.notice or self.store.storage.warning

    @property
    def changes(self) -> int:
        """How many changes all tabs have ever made."""
        return self.shelf.count(CHANGES)

    @property
    def unexported(self) -> int:
        """Changes since everything was last saved to a file."""
        return max(0, self.changes - self.shelf.count("exported"))

    @property
    def at_risk(self) -> bool:
        """Whether closing the page now would lose changes."""
        return not self.store.saved and bool(self.unexported)

    @property
    def needs_file(self) -> bool:
        """Whether the user should be told that the browser may clear what they have done."""
        worth_keeping = self.unexported >= _WORTH_KEEPING
        return worth_keeping and not self.store.storage.lasting

    @property
    def empty(self) -> bool:
        return not any(map(self.shelf.heads, KIND_NAMES))

    def transaction(self) -> AbstractContextManager[None]:
        """Send all the changes made within it to the disk as one."""
        return self.store.transaction()

    def all_or_nothing(self, work: Callable[["Library"], Progress[Result]]) -> Progress[Result]:
        """Do long work on a copy of the library, and store it in one transaction if it ends."""
        copy = Library(cast(Storage, self.store), self.shelf.clock)  # A held store only reads.
        copy.store.hold()
        copy.shelf.bodies = self.shelf.bodies
        copy._documents = WeakValueDictionary()  # Or thousands would all be freed at the end.
        result = yield from work(copy)
        # Other changes may have been counted meanwhile.
        copy.store.write({CHANGES: str(max(copy.changes, self.changes + 1))})
        self.store.take_over(copy.store)
        self.refresh()
        return result

    def mark_exported(self, changes: int) -> None:
        """Note that a file holds everything as it was after that many changes."""
        self.store.write({"exported": str(changes)})

    def dismiss(self) -> None:
        """Stop telling of a clash or a damaged record. A failed write stays until it succeeds."""
        self.store.notice = None

    def entries(self, kind: Kind[Any, Any] | str, *, binned: bool = False) -> list[ListedSave]:
        """The latest changed first. Give the kind's id to list it without importing its game."""
        heads = self.shelf.heads(kind if isinstance(kind, str) else kind.id)
        entries = [
            ListedSave(id, head.title, head.changed)
            for id, head in heads.items()
            if head.binned == binned
        ]
        return sorted(entries, key=lambda entry: (-entry.changed, entry.title, entry.id))

    def count(self, kind_id: str) -> int:
        """Count the documents of a kind that are not in the bin."""
        return sum(not head.binned for head in self.shelf.heads(kind_id).values())

    def create(
        self,
        kind: Kind[Value, Event],
        value: Value | Body[Value],
        events: Iterable[Event] = (),
        id: str = "",
    ) -> Document[Value, Event]:
        """Store a new document. Whatever had its id goes to the bin."""
        id = id or kind.sole_id or new_id()
        document = Document.created(self.shelf, kind, id, Body.of(kind, value), events)
        self._documents[kind.id, id] = document
        return document

    def start_over(self, document: Document[Value, Event], value: Value) -> None:
        """Replace an open document whole, log and steps too. What it held goes to the bin."""
        document.reset(value)

    def preview(
        self, kind: Kind[Value, Event], value: Value, events: Iterable[Event], backup_of: str
    ) -> None:
        """Let screens open a backup, under `PREVIEW_ID`. It cannot be changed and is not stored."""
        document = Library(MemoryStorage()).create(kind, value, events, PREVIEW_ID)
        document.backup_of = backup_of
        self._documents[kind.id, PREVIEW_ID] = document

    def open(
        self, kind: Kind[Value, Event], id: str, default: Callable[[], Value] | None = None
    ) -> Document[Value, Event]:
        """A default is stored on its first change."""
        if "/" in id:
            raise InputError(msg("“{value}” is not the id of a save.", value=excerpt(id)))
        document = self._documents.get((kind.id, id))
        if document is None or document.gone:
            document = self._documents[kind.id, id] = Document(self.shelf, kind, id, default)
        return document

    def prepare(self, kind: Kind[Any, Any], id: str) -> Progress[None]:
        """Do with pauses the long part of opening an old or large save. `open` reports faults."""
        if self.slow_to_open(kind.id, id):
            with suppress(ToubanError):
                self._prepared = yield from read_stored(self.shelf, kind, id)

    def slow_to_open(self, kind_id: str, id: str) -> bool:
        """Tell whether opening a save might read a large value, or migrate a long log."""
        key = f"head/{kind_id}/{id}"
        if (kind_id, id) in self._documents or not (head := self.shelf.head(key)):
            return False
        long_and_old = head.log > _LONG_LOG and head.version < find_kind(kind_id).version
        return long_and_old or len(self.store.get(key) or "") > _LONG_RECORD

    def forget_defaults(self, id: str) -> None:
        """Have the defaults with this id made afresh when they are next opened, unless changed."""
        self._documents = {
            key: each for key, each in self._documents.items() if each.id != id or each.stored
        }

    def delete(self, kind: Kind[Any, Any] | str, id: str) -> None:
        """Move a document to the bin, with its log and steps."""
        self._set_binned(kind if isinstance(kind, str) else kind.id, id, binned=True)

    def restore(self, kind: Kind[Any, Any], id: str) -> None:
        """Bring a document back. The only one of its kind changes places with the one in use."""
        with self.transaction():
            self._set_binned(kind.id, id, binned=False)
            if kind.sole_id not in ("", id):
                if kind.sole_id in self.shelf.heads(kind.id):
                    self.shelf.move(kind.id, kind.sole_id)
                self.shelf.move(kind.id, id, kind.sole_id)
                self.refresh()

    def preference(self, name: str) -> str | None:
        return self.store.get(preference_key(name))

    def preferences(self, prefix: str) -> list[str]:
        """Give the values of all preferences whose names start so."""
        return [self.store.get(key) or "" for key in self.store.find(preference_key(prefix))]

    def set_preference(self, name: str, value: str) -> None:
        self.store.write({preference_key(name): value})

    def refresh(self) -> None:
        """Take up what another tab wrote."""
        self.store.retry()
        self.shelf.forget()
        for document in self._documents.values():
            # One that is gone is kept, so that its screen follows it if it is brought back.
            with suppress(ToubanError):
                document.sync()

    def _set_binned(self, kind_id: str, id: str, *, binned: bool) -> None:
        self._documents.pop((kind_id, id), None)
        if (record := self.store.get(f"head/{kind_id}/{id}")) is None:
            raise InputError(NOT_SAVED)
        if (head := read_head(record)).binned != binned:
            self.shelf.save(kind_id, id, replace(head, binned=binned), packed_in(record), {})


def kept_with(kind_id: str, id: str, name: str = "") -> str:
    """Name a preference that belongs to one document, and is erased when that leaves the bin."""
    return f"of/{kind_id}/{id}/{name}"


def preference_key(name: str) -> str:
    """Give the key under which a preference is stored."""
    return f"preference/{name}"
