"""Writes that happen together or not at all, and wait in memory while they cannot."""

from collections.abc import Iterator
from typing import TypeAlias

from touban.saves.storage.backend import Storage, StorageError
from touban.saves.storage.records import new_id
from touban.text import Text, msg

# Texts are written in order, then the keys that hold None are removed.
Writes: TypeAlias = dict[str, str | None]

# Making room reads every key, so it frees enough for many changes.
_ROOM = 100_000


class Store:
    """A storage seen through the writes that it has not taken yet.

    Each batch has an owner: the key whose writing commits it.
    """

    def __init__(self, storage: Storage) -> None:
        self.storage = storage
        self.failure: Text | None = None
        self.notice: Text | None = None
        self._waiting: dict[str, Writes] = {}
        self._bases: dict[str, str | None] = {}

    def get(self, key: str) -> str | None:
        for writes in self._waiting.values():
            if key in writes:
                return writes[key]
        return self.storage.get(key)

    def find(self, prefix: str) -> list[str]:
        present = dict.fromkeys(self.storage.keys(), True)
        for writes in self._waiting.values():
            present.update((key, text is not None) for key, text in writes.items())
        return [key for key, there in present.items() if there and key.startswith(prefix)]

    def write(self, owner: str, writes: Writes) -> None:
        if owner not in self._waiting:
            self._bases[owner] = self.storage.get(owner)
        earlier = self._waiting.get(owner, {})
        self._waiting[owner] = {key: earlier[key] for key in earlier if key not in writes} | writes
        self._flush(owner)

    def put(self, key: str, text: str | None) -> None:
        self.discard(key)
        self.write(key, {key: text})

    def offer(self, key: str, text: str) -> bool:
        """Keep something that is only worth having if there is room."""
        try:
            self.storage.set(key, text)
        except StorageError:
            return False
        return True

    def retry(self) -> None:
        """Try the waiting writes again, and drop those that another tab has overtaken."""
        for owner in list(self._waiting):
            if self.overtaken(owner):
                self.discard(owner)
            else:
                self._flush(owner)

    def overtaken(self, owner: str) -> bool:
        """Whether another tab wrote this key while our own write to it was waiting."""
        return owner in self._waiting and self.storage.get(owner) != self._bases[owner]

    def discard(self, owner: str) -> None:
        self._waiting.pop(owner, None)
        self._bases.pop(owner, None)
        if not self._waiting:
            self.failure = None

    def set_aside(self, key: str) -> None:
        self.write(key, {f"damaged/{new_id()}/{key}": self.get(key), key: None})
        self.notice = msg("A damaged record was set aside. It is listed under Saves, with backups.")

    def _flush(self, owner: str) -> None:
        given_up: dict[str, str] = {}
        room = self._make_room(owner, given_up)
        while True:
            try:
                self._apply(self._waiting[owner])
            except StorageError as error:
                if next(room, False):
                    continue
                self.failure = error.reason
                for key, text in given_up.items():
                    self.offer(key, text)
            else:
                self.discard(owner)
            return

    def _apply(self, writes: Writes) -> None:
        replaced: list[tuple[str, str | None]] = []
        try:
            for key, text in writes.items():
                if text is not None:
                    before = self.storage.get(key)
                    self.storage.set(key, text)
                    replaced.append((key, before))
        except StorageError:
            for key, before in reversed(replaced):
                if before is None:
                    self.storage.remove(key)
                else:
                    self.offer(key, before)
            raise
        for key, text in writes.items():
            if text is None:
                self.storage.remove(key)

    def _make_room(self, owner: str, given_up: dict[str, str]) -> Iterator[bool]:
        freed = 0
        for key in self._spare_keys(owner):
            given_up[key] = self.storage.get(key) or ""
            self.storage.remove(key)
            freed += len(given_up[key])
            if freed >= _ROOM:
                freed = 0
                yield True
        yield freed > 0

    def _spare_keys(self, owner: str) -> list[str]:
        """Backups, then undo steps, the owner's last. A lost document's backups are not spare."""
        keys = set(self.storage.keys())
        spare = []
        for key in keys:
            area, _, rest = key.partition("/")
            head = f"head/{rest.rpartition('/')[0]}"
            if area in ("undo", "redo") or (area == "backup" and head in keys):
                spare.append((area != "backup", head == owner, len(key), key))
        return [key for *_, key in sorted(spare)]
