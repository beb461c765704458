"""The least that saves need from a place to keep text."""

from collections.abc import Callable
from typing import Protocol, TypeAlias

from touban.errors import ToubanError
from touban.text import Text, msg

# A key that holds None is removed.
Writes: TypeAlias = dict[str, str | None]

# Keys that start with this are for large texts. They cost nothing until they are fetched.
BULK = "bulk/"

FULL = msg(
    "The browser’s storage is full, so the latest changes are not saved. "
    "Save a file, then empty the bin to make room."
)


class StorageError(ToubanError):
    """A change that could not be stored."""


class Storage(Protocol):
    """Text by key, shared by all tabs. `get` and `find` answer at once and leave out bulk keys."""

    warning: Text | None  # Why nothing kept here will last, if that is so.
    lasting: bool  # Whether the browser has promised not to clear it unasked.

    def get(self, key: str) -> str | None: ...

    def find(self, prefix: str) -> list[str]: ...

    def first_lines(self, prefix: str) -> dict[str, str]:
        """Give the first line of each text whose key starts so."""

    def fetch(self, keys: list[str], then: Callable[[list[str | None]], object]) -> None:
        """Read any keys from the disk itself."""

    def write(self, writes: Writes, then: Callable[[bool, Text | None], object]) -> None:
        """Store all or nothing, then say whether it was stored and, if it failed, why.

        Nothing is stored, with no failure, if another tab wrote since this one last read.
        By then `get` gives that tab's texts.
        """


class MemoryStorage:
    lasting = True

    def __init__(self, warning: Text | None = None) -> None:
        self.warning = warning
        self.texts: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def find(self, prefix: str) -> list[str]:
        return [key for key in self.texts if key.startswith(prefix)]

    def first_lines(self, prefix: str) -> dict[str, str]:
        return {key: self.texts[key].partition("\n")[0] for key in self.find(prefix)}

    def fetch(self, keys: list[str], then: Callable[[list[str | None]], object]) -> None:
        then(list(map(self.texts.get, keys)))

    def write(self, writes: Writes, then: Callable[[bool, Text | None], object]) -> None:
        for key, text in writes.items():
            if text is None:
                self.texts.pop(key, None)
            else:
                self.texts[key] = text
        then(True, None)
