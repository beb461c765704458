"""The heads of all documents: listing them, and what goes with writing one."""

from collections.abc import Callable
from typing import Any
from weakref import WeakValueDictionary

from msgspec.structs import replace

from touban.errors import InputError
from touban.saves.storage.backend import BULK, Storage, Writes
from touban.saves.storage.records import (
    CHANGES,
    PICTURES,
    Head,
    first_line,
    new_id,
    packed_in,
    read_head,
    read_heads,
    write_record,
)
from touban.saves.storage.stack import LOG_CHUNK, Stack
from touban.saves.storage.store import Store
from touban.text import msg

# A backup is made of what a document was before its first change in each of these periods.
BACKUP_PERIODS = {"day": 86_400, "recent": 600}
BACKUPS_A_PERIOD = 3

_STACKS = ("log", "undo", "redo")


def _number(text: str | None) -> int:
    return int(text) if text and text.isdecimal() else 0


class Shelf:
    def __init__(self, storage: Storage, clock: Callable[[], float]) -> None:
        self.store = Store(storage, self._yield_to_other_tab, self._follow_other_tab)
        self.clock = clock
        # Large values that are in memory somewhere, by key and stamp, so that none is read twice.
        self.bodies: WeakValueDictionary[tuple[str, str], Any] = WeakValueDictionary()
        self._heads: dict[str, dict[str, Head]] = {}

    def count(self, key: str) -> int:
        return _number(self.store.get(key))

    def log(self, kind_id: str, id: str) -> Stack:
        return Stack(self.store, f"log/{kind_id}/{id}", LOG_CHUNK)

    def heads(self, kind_id: str) -> dict[str, Head]:
        """By id. They are read when first asked for, then kept up to date."""
        if kind_id not in self._heads:
            prefix = f"head/{kind_id}/"
            lines = self.store.first_lines(prefix)
            heads = read_heads(lines.values()) or map(self.head, lines)
            found = zip(lines, heads, strict=True)
            self._heads[kind_id] = {key[len(prefix) :]: head for key, head in found if head}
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

    def save(
        self, kind_id: str, id: str, head: Head, packed: str, writes: Writes, stamp: str = ""
    ) -> str:
        """Store a change of the user's, with the time on it. Gives the record as it is stored."""
        head = replace(head, changed=int(self.clock()), stamp=stamp or new_id())
        record = write_record(head, packed)
        if kind_id in self._heads:
            self._heads[kind_id][id] = head
        changes = str(self.count(CHANGES) + 1)
        self.store.write(writes | {f"head/{kind_id}/{id}": record, CHANGES: changes})
        return record

    def due_backup(self, kind_id: str, id: str, record: str) -> Writes:
        """The backup to make before `record` changes: none, unless a new period has begun."""
        changed, now = read_head(record).changed, int(self.clock())
        for name, period in BACKUP_PERIODS.items():
            if changed // period != now // period:
                slots = [f"backup/{kind_id}/{id}/{name}{n}" for n in range(BACKUPS_A_PERIOD)]
                return self.backup(min(slots, key=self._age), record)
        return {}

    def backup(self, key: str, record: str) -> Writes:
        """The writes that keep a record under a backup's key, with a copy of its log."""
        _, kind_id, id, _ = key.split("/")
        head = read_head(record)
        chunks = self.log(kind_id, id).chunks(head.log_start, head.log)
        return {key: first_line(record), BULK + key: "\n".join([record, *chunks])}

    def keys_of(self, kind_id: str, ids: set[str]) -> list[str]:
        """Every key of these documents."""
        areas = ("head", *_STACKS, "backup")
        keys = [key for area in areas for key in self.store.find(f"{area}/{kind_id}/")]
        keys = [key for key in keys if key.split("/")[2] in ids]
        return keys + [BULK + key for key in keys if key.startswith("backup/")]

    def copy(self, kind_id: str, id: str, to: str = "", stacks_of: str = "") -> None:
        """Copy a document with its log and steps: to a free id, or else into the bin.

        Chunks that this tab has not just written can be taken from another, `stacks_of`.
        """
        record, copy = self.store.get(f"head/{kind_id}/{id}") or "", to or new_id()
        head, chunks = read_head(record), Writes()
        for area in _STACKS:
            stored = self.store.find(f"{area}/{kind_id}/{stacks_of or id}/")
            for key in (*stored, *self.store.waiting((f"{area}/{kind_id}/{id}/",))):
                chunks[f"{area}/{kind_id}/{copy}/{key.rpartition('/')[2]}"] = self.store.get(key)
        self.save(
            kind_id, copy, replace(head, binned=not to), packed_in(record), chunks, head.stamp
        )

    def move(self, kind_id: str, id: str, to: str = "") -> None:
        """Do what `copy` does, and free the old id. The backups stay with that."""
        with self.store.transaction():
            self.copy(kind_id, id, to)
            keys = self.keys_of(kind_id, {id})
            self.store.write(dict.fromkeys(key for key in keys if "backup/" not in key))
        self.forget()

    def _yield_to_other_tab(self, key: str, base: str | None) -> None:
        _, kind_id, id = key.split("/")
        areas = [*_STACKS, "backup", BULK + "backup"]
        try:
            title = read_head(self.store.get(key) or "").title
        except InputError:  # This tab only erased it, or set it aside.
            areas.append("preference/of")
        else:
            self.copy(kind_id, id, stacks_of=self._copy_of(kind_id, base))
            self.store.notice = msg(
                "Another tab changed “{title}” too. This tab’s version is in the bin, under Saves.",
                title=title,
            )
        self.store.discard([key, *self.store.waiting(tuple(f"{a}/{kind_id}/{id}/" for a in areas))])
        self.forget()

    def _copy_of(self, kind_id: str, record: str | None) -> str:
        """Find where a record went if it was replaced whole, which is where its log is now."""
        self.forget()
        stamps = {head.stamp for head in read_heads([first_line(record or "")]) or ()} - {""}
        heads = self.heads(kind_id) if stamps else {}
        return next((id for id, head in heads.items() if head.stamp in stamps), "")

    def _follow_other_tab(self) -> None:
        """Count what waits as later than that tab's changes, and spare any picture it may use."""
        if self.store.waiting((CHANGES,)):
            theirs = _number(self.store.storage.get(CHANGES))
            self.store.write({CHANGES: str(max(self.count(CHANGES), theirs + 1))})
        pictures = self.store.waiting((PICTURES, BULK + PICTURES))
        self.store.discard([key for key in pictures if self.store.get(key) is None])

    def _age(self, key: str) -> int:
        head = self.head(key)
        return head.changed if head else -1
