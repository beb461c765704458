"""A storage that can fill up or be slow, a clock that can be moved, and characters to save."""

import json
from functools import partial
from pathlib import Path
from random import Random

from msgspec.structs import replace

from touban.d2.character import Character
from touban.d2.samples.characters import ogre
from touban.progress import finish
from touban.saves.kinds.d2_character import KIND
from touban.saves.library import Library
from touban.saves.storage import recovery
from touban.saves.storage.backend import BULK, FULL, MemoryStorage
from touban.text import msg, translator, verbatim

# All of localStorage, as Touban 0.1 left it after some play in both games.
OLD_RECORDS = json.loads(Path(__file__).with_name("local_storage.v1.json").read_bytes())


class FaultyStorage(MemoryStorage):
    """With a `capacity` it fills up. With `held` set to a list, each write waits there."""

    def __init__(self, texts=()):
        super().__init__()
        self.texts = dict(texts)
        self.capacity = self.held = None
        self.traffic = self.transactions = 0

    @property
    def size(self):
        return sum(len(key) + len(text) for key, text in self.texts.items())

    def get(self, key):
        assert not key.startswith(BULK)
        text = super().get(key)
        self.traffic += len(text or "")
        return text

    def find(self, prefix):
        self.traffic += sum(map(len, self.texts))
        return super().find(prefix)

    def write(self, writes, then):
        if self.held is None:
            self._write(writes, self.transactions, then)
        else:
            self.held.append(partial(self._write, writes, self.transactions, then))

    def _write(self, writes, known, then):
        # As in Chromium, what a transaction removes makes no room for what it adds.
        added = sum(len(key + text) for key, text in writes.items() if text is not None)
        if known != self.transactions:
            then(False, None)
        elif added and self.capacity is not None and self.size + added > self.capacity:
            then(False, FULL)
        else:
            self.traffic += added
            self.transactions += 1
            super().write(writes, then)

    def release(self):
        """Let all held writes through, in the order in which they came."""
        while self.held:
            self.held.pop(0)()
        self.held = None


class Clock:
    now = 1_800_000_000

    def __call__(self):
        return self.now


def hero(hp_lost=0, name="阿傑", notes="", id=""):
    return Character(name=name, hp_lost=hp_lost, notes=notes, id=id)


def plain_ogre():
    """The example without its riders and immunities, which have no columns in a spreadsheet."""
    whole = ogre(translator("en"))
    return replace(whole, immune_to=()).with_weapon(replace(whole.weapon, riders=()))


def noise(length, seed=0):
    """Text that does not compress away."""
    return Random(seed).randbytes(length // 2).hex()


def hurt(document, hp_lost, lines=1):
    events = [verbatim(f"{hp_lost}.{line}") for line in range(lines)]
    document.commit(hero(hp_lost), msg("Lose {n}", n=hp_lost), events)


def seen(document):
    """All that a user can see of a document."""
    log = document.log(document.log_length)
    return document.value, log, document.undo_label, document.redo_label


def fetched(library, backup):
    readers = []
    recovery.fetch_backup(library, backup.key, readers.append)
    return finish(readers[0])


def restore(library, backup):
    finish(recovery.restore_backup(library, fetched(library, backup)))


def reopen(storage, id):
    return Library(FaultyStorage(storage.texts)).open(KIND, id)
