"""The steps that undo and redo a document."""

import zlib
from typing import Any

from msgspec import Raw, Struct, convert, json
from msgspec.structs import replace

from touban.saves.kinds.migrations import give_message_ids
from touban.saves.storage.backend import Writes
from touban.saves.storage.patches import Patch, apply_patch, make_patch
from touban.saves.storage.stack import Stack
from touban.saves.storage.store import Store
from touban.text import Text

_CHUNK = 10


class UndoStep(Struct, frozen=True, array_like=True):
    """A way to the next state back or forward, from the value whose checksum is `fits`."""

    stored_label: Any
    fits: int
    patch: Patch
    logged: int = 0  # Going back: how many events to take off the log.
    events: tuple[Raw, ...] = ()  # Going forward: the events to put back.
    version: int = 1  # Of the value that it leads to, and of its events.

    @property
    def label(self) -> Text:
        if self.version == 1:
            give_message_ids(self.stored_label)
        return convert(self.stored_label, Text)


class UndoSteps(Stack):
    def __init__(self, store: Store, prefix: str) -> None:
        super().__init__(store, prefix, _CHUNK)

    def top(self, height: int, checksum: int) -> UndoStep | None:
        """The last step, unless it was given up or starts from another value."""
        steps = [json.decode(line, type=UndoStep) for line in self.read(max(0, height - 1), height)]
        return steps[0] if steps and steps[0].fits == checksum else None

    def add(self, height: int, step: UndoStep) -> Writes:
        return self.push(height, [json.encode(step)])

    def refit(self, height: int, old: bytes, new: bytes) -> Writes:
        """Make the last step start from the migrated form of the value that it started from.

        Doing this one step at a time keeps the first opening of an old save quick.
        """
        step = None if old == new else self.top(height, zlib.crc32(old))
        if step is None:
            return {}
        patch = make_patch([new], [apply_patch([old], step.patch, {})], {})
        return self.add(height - 1, replace(step, fits=zlib.crc32(new), patch=patch))
