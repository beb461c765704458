"""A storage that can fill up or die, a clock that can be moved, and characters to save."""

from random import Random

from touban.d2.character import Character
from touban.saves.kinds.d2_character import KIND
from touban.saves.library import Library
from touban.saves.storage.backend import FULL, MemoryStorage, StorageError
from touban.text import msg, verbatim


class Crash(BaseException):
    """The tab is gone: no handler of the program runs."""


class FaultyStorage(MemoryStorage):
    def __init__(self, texts=()):
        super().__init__()
        self.texts = dict(texts)
        self.capacity = None
        self.writes_left = None
        self.traffic = 0

    @property
    def size(self):
        return sum(len(key) + len(text) for key, text in self.texts.items())

    def get(self, key):
        text = super().get(key)
        self.traffic += len(text or "")
        return text

    def keys(self):
        self.traffic += sum(map(len, self.texts))
        return super().keys()

    def set(self, key, value):
        self._count_down()
        growth = len(value) - len(self.texts[key]) if key in self.texts else len(key + value)
        if self.capacity is not None and growth > 0 and self.size + growth > self.capacity:
            raise StorageError(FULL)
        self.traffic += len(value)
        super().set(key, value)

    def remove(self, key):
        self._count_down()
        super().remove(key)

    def _count_down(self):
        if self.writes_left == 0:
            raise Crash
        if self.writes_left:
            self.writes_left -= 1


class Clock:
    now = 1_800_000_000

    def __call__(self):
        return self.now


def hero(hp_lost=0, name="阿傑", notes=""):
    return Character(name=name, hp_lost=hp_lost, notes=notes)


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


def reopen(storage, id):
    return Library(FaultyStorage(storage.texts)).open(KIND, id)
