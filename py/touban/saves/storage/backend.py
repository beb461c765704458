"""The least that saves need from a place to keep text."""

from typing import Protocol

from touban.errors import ToubanError
from touban.text import Text, msg

FULL = msg(
    "The browser’s storage is full, so the latest changes are not saved. "
    "Save a file, then empty the bin to make room."
)


class StorageError(ToubanError):
    """A change that could not be stored."""


class Storage(Protocol):
    """Text by key. One `set` happens whole or not at all."""

    warning: Text | None  # Why nothing kept here will last, if that is so.

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, value: str) -> None: ...

    def remove(self, key: str) -> None: ...

    def keys(self) -> list[str]: ...


class MemoryStorage:
    def __init__(self, warning: Text | None = None) -> None:
        self.warning = warning
        self.texts: dict[str, str] = {}

    def get(self, key: str) -> str | None:
        return self.texts.get(key)

    def set(self, key: str, value: str) -> None:
        self.texts[key] = value

    def remove(self, key: str) -> None:
        self.texts.pop(key, None)

    def keys(self) -> list[str]:
        return list(self.texts)
