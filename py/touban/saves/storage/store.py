"""A storage, seen through the writes that it has not confirmed yet."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from touban.saves.storage.backend import Storage, StorageError, Writes
from touban.saves.storage.records import CHANGES, new_id
from touban.text import Text, msg

CHANGED_ELSEWHERE = msg("Another tab changed this first. Its version is shown now; try again.")
_MANY = 1000


def _heads_in(storage: "Storage | Store", keys: Collection[str]) -> Writes:
    """Read heads. Most of a large import's are new, and one list tells that sooner than each."""
    present = set(storage.find("head/")).intersection(keys) if len(keys) > _MANY else keys
    return dict.fromkeys(keys) | {key: storage.get(key) for key in present}


class Store:
    """Sends one transaction at a time, holding all that waits. Writes wait until they succeed.

    `on_clash` is given each head that another tab wrote first, with what this tab took it to
    be, and must discard the write to it.
    `on_overtaken` is called when another tab has changed any save, before what waits is sent.
    """

    def __init__(
        self,
        storage: Storage,
        on_clash: Callable[[str, str | None], object],
        on_overtaken: Callable[[], object],
    ) -> None:
        self.storage = storage
        self.failure: Text | None = None
        self.notice: Text | None = None
        self.after_save: list[Callable[[], object]] = []  # Each is called once.
        self._on_clash, self._on_overtaken = on_clash, on_overtaken
        self._changes = storage.get(CHANGES)
        self._waiting: Writes = {}
        self._bases: Writes = {}  # What each waiting head replaces.
        self._freed: Writes = {}
        self._sending = self._due = False
        self._depth = 0

    @property
    def saved(self) -> bool:
        """Whether every write so far is on the disk."""
        return not (self._waiting or self._sending or self.storage.warning)

    def get(self, key: str) -> str | None:
        return self._waiting[key] if key in self._waiting else self.storage.get(key)

    def find(self, prefix: str) -> list[str]:
        waiting = [key for key in self._waiting if key.startswith(prefix)]
        keys = dict.fromkeys(self.storage.find(prefix) + waiting)
        return [key for key in keys if self._waiting.get(key, "") is not None]

    def first_lines(self, prefix: str) -> dict[str, str]:
        lines = self.storage.first_lines(prefix)
        for key, text in self._waiting.items():
            if key.startswith(prefix):
                if text is None:
                    lines.pop(key, None)
                else:
                    lines[key] = text.partition("\n")[0]
        return lines

    def fetch(self, key: str, then: Callable[[str | None], object]) -> None:
        """Read a bulk key."""
        self.fetch_all([key], lambda texts: then(texts[0]))

    def fetch_all(self, keys: list[str], then: Callable[[list[str | None]], object]) -> None:
        """Read bulk keys, at once if all of them are still waiting to be written."""
        found = {key: self._waiting[key] for key in keys if key in self._waiting}
        on_disk = [key for key in keys if key not in found]

        def answer(texts: list[str | None]) -> None:
            found.update(zip(on_disk, texts, strict=True))
            then([found[key] for key in keys])

        if on_disk:
            self.storage.fetch(on_disk, answer)
        else:
            answer([])

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Send all the writes made within it as one."""
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
            self._send()

    def hold(self) -> None:
        """Send nothing from now on, so that another store can `take_over` the writes."""
        self._depth += 1

    def take_over(self, held: "Store") -> None:
        """Write as one all that waits in a store above this one, unless its heads changed since."""
        if _heads_in(self, held._bases) != held._bases:
            raise StorageError(CHANGED_ELSEWHERE)
        self.notice = held.notice or self.notice
        self._bases = held._bases | self._bases
        self._waiting |= held._waiting
        self.retry()

    def write(self, writes: Writes) -> None:
        heads = [key for key in writes if key.startswith("head/") and key not in self._bases]
        self._bases |= _heads_in(self.storage, heads)
        self._waiting |= writes
        self.retry()

    def free(self, keys: Iterable[str]) -> None:
        """Remove keys ahead of all that waits, which a full storage may take only afterwards."""
        removals: Writes = dict.fromkeys(keys)
        self._freed |= removals
        self.write(removals)

    def discard(self, keys: Iterable[str]) -> None:
        """Give up the waiting writes to these keys."""
        for key in keys:
            for held in (self._waiting, self._bases, self._freed):
                held.pop(key, None)

    def waiting(self, prefixes: tuple[str, ...]) -> list[str]:
        return [key for key in self._waiting if key.startswith(prefixes)]

    def retry(self) -> None:
        self._due = True
        self._send()

    def set_aside(self, key: str) -> None:
        self.write({f"damaged/{new_id()}/{key}": self.get(key), key: None})
        self.notice = msg("A damaged record was set aside. It is listed under Saves, with backups.")

    def _send(self) -> None:
        if self._sending or self._depth or not self._due:
            return
        self._depth += 1
        try:
            if (changes := self.storage.get(CHANGES)) != self._changes:
                self._changes = changes
                self._on_overtaken()
            if (stored := _heads_in(self.storage, self._bases)) != self._bases:
                for key, base in list(self._bases.items()):
                    if stored[key] not in (base, self._waiting[key]):
                        self._on_clash(key, base)
        finally:
            self._depth -= 1
        freed: Writes = {key: None for key in self._freed if self._waiting[key] is None}
        writes, self._freed, self._due = freed or dict(self._waiting), {}, False
        if writes:
            self._sending = True
            self.storage.write(writes, partial(self._settle, writes))
        else:
            self.failure = None

    def _settle(self, writes: Writes, stored: bool, failure: Text | None) -> None:
        self._sending = False
        if stored:
            self._changes = writes.get(CHANGES, self._changes)
            self._bases |= {key: writes[key] for key in self._bases if key in writes}
            self.discard(key for key, text in writes.items() if self._waiting[key] == text)
            while self.after_save:
                self.after_save.pop()()
        if failure:
            self.failure = failure
        else:
            self._due = True
        self._send()
