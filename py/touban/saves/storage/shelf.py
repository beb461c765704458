"""The heads of all documents: listing them, and what goes with writing one."""

from collections.abc import Callable

from msgspec.structs import replace

from touban.errors import InputError
from touban.saves.storage.records import Head, new_id, read_head, write_record
from touban.saves.storage.stack import LOG_CHUNK, Stack
from touban.saves.storage.store import Store, Writes

# A backup is made of what a document was before its first change in each of these periods.
BACKUP_PERIODS = {"day": 86_400, "recent": 600}
BACKUPS_A_PERIOD = 3
_UNEXPORTED = "unexported"


class Shelf:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self.store = store
        self.clock = clock
        self.on_change: Callable[[], object] = lambda: None
        self._heads: dict[str, dict[str, Head]] = {}
        self._uncounted = 0  # Changes that a full storage had no room to count.

    @property
    def unexported(self) -> int:
        count = self.store.get(_UNEXPORTED) or ""
        return (int(count) if count.isdecimal() else 0) + self._uncounted

    def mark_exported(self) -> None:
        self.store.put(_UNEXPORTED, None)
        self._uncounted = 0

    def log(self, kind_id: str, id: str) -> Stack:
        return Stack(self.store, f"log/{kind_id}/{id}", LOG_CHUNK)

    def heads(self, kind_id: str) -> dict[str, Head]:
        """By id. They are read when first asked for, then kept up to date."""
        if kind_id not in self._heads:
            prefix = f"head/{kind_id}/"
            found = {key.removeprefix(prefix): self.head(key) for key in self.store.find(prefix)}
            self._heads[kind_id] = {id: head for id, head in found.items() if head}
        return self._heads[kind_id]

    def head(self, key: str) -> Head | None:
        record = self.store.get(key)
        try:
            return None if record is None else read_head(record)
        except InputError:
            self.set_aside(key)
            return None

    def forget(self) -> None:
        self._heads.clear()

    def set_aside(self, key: str) -> None:
        self.store.set_aside(key)
        self.forget()

    def save(self, key: str, head: Head, data: bytes, chunks: Writes) -> str:
        """Write the chunks, then the head that makes them count. Returns the record."""
        _, kind_id, id = key.split("/")
        head = replace(head, changed=int(self.clock()))
        record = write_record(head, data)
        before = self.store.get(key)
        self.store.write(key, chunks | {key: record})
        self._uncounted += 1
        if self.store.offer(_UNEXPORTED, str(self.unexported)):
            self._uncounted = 0
        if before is not None:
            self._back_up(f"backup/{kind_id}/{id}", before, head)
        if kind_id in self._heads:
            self._heads[kind_id][id] = head
        self.on_change()
        return record

    def keys_of(self, kind_id: str, id: str) -> list[str]:
        """Every key of one document, its head last."""
        areas = tuple(f"{area}/{kind_id}/{id}/" for area in ("log", "undo", "redo", "backup"))
        return [key for key in self.store.find("") if key.startswith(areas)] + [
            f"head/{kind_id}/{id}"
        ]

    def vacate(self, kind_id: str, id: str) -> None:
        """Move a document to a new id, so that its own can be used again."""
        keys, moved = self.keys_of(kind_id, id), new_id()
        writes: Writes = {
            key.replace(f"{kind_id}/{id}", f"{kind_id}/{moved}"): self.store.get(key)
            for key in keys
        }
        self.store.write(keys[-1], writes | dict.fromkeys(reversed(keys)))
        self.forget()

    def _back_up(self, prefix: str, record: str, successor: Head) -> None:
        head = read_head(record)
        if head.version != successor.version:
            self.store.offer(f"{prefix}/version{head.version}", record)
            return
        for name, period in BACKUP_PERIODS.items():
            if head.changed // period != successor.changed // period:
                slots = [f"{prefix}/{name}{slot}" for slot in range(BACKUPS_A_PERIOD)]
                self.store.offer(min(slots, key=self._age), record)
                return

    def _age(self, key: str) -> int:
        head = self.head(key)
        return head.changed if head else -1
