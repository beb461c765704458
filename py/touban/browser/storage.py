"""Saves in the browser's localStorage."""

from typing import Any

import js
from pyodide.ffi import JsException

from touban.saves.storage.backend import FULL, MemoryStorage, Storage, StorageError
from touban.text import Text, msg

# Chromium gives all local files one storage, so other pages' keys are in it too.
PREFIX = "touban/"


class LocalStorage:
    def __init__(self, area: Any) -> None:
        self.warning: Text | None = None
        self._area = area
        # Looking a method up costs more than calling it.
        self._get, self._set = area.getItem, area.setItem

    def get(self, key: str) -> str | None:
        text = self._get(PREFIX + key)
        return text if isinstance(text, str) else None

    def set(self, key: str, value: str) -> None:
        try:
            self._set(PREFIX + key, value)
        except JsException as error:
            if error.name == "QuotaExceededError":
                raise StorageError(FULL) from error
            raise StorageError(
                msg("The browser refused to save the latest changes ({detail}).", detail=error.name)
            ) from error

    def remove(self, key: str) -> None:
        self._area.removeItem(PREFIX + key)

    def keys(self) -> list[str]:
        # One string crosses into Python far faster than thousands.
        keys = js.Object.keys(self._area).join("\n").split("\n")
        return [key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX)]


def open_storage() -> Storage:
    """With site data blocked, reading `localStorage` throws or gives null."""
    try:
        return LocalStorage(js.localStorage)
    except (JsException, AttributeError):
        return MemoryStorage(
            msg("This browser blocks site data, so nothing is kept. Save a file before you leave.")
        )
