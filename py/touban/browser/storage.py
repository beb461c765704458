"""Saves in the browser's IndexedDB, through `assets/boot/storage.js`, and its old localStorage."""

from collections.abc import Callable
from typing import Any

import js
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from touban.saves.library import Library
from touban.saves.storage.backend import BULK, FULL, MemoryStorage, Storage, Writes
from touban.text import Text, msg

# Chromium gives all local files one localStorage, so other pages' keys are in it too.
_OLD_PREFIX = "touban/"
_LONG_TEXT = 1_000_000  # Characters. The adapter hands such a text over as bytes.


class IndexedStorage:
    """`after` is called once the disk has answered, with whether there is more to show."""

    def __init__(self, after: Callable[[bool], object]) -> None:
        self.warning: Text | None = None
        self.lasting = bool(js.saves.lasting)
        self._after = after
        self._asked = False
        self._saves = js.saves
        # Looking a method up costs more than calling it.
        self._get = js.saves.get
        self._long: dict[str, str] = {}  # The latest long text, until any tab writes over it.
        js.saves.onnews = create_proxy(self._hear)

    def get(self, key: str) -> str | None:
        handed = self._long.get(key) or self._get(key)
        if (text := _text(handed)) and text is not handed:
            self._long = {key: text}
        return text

    def _note_long(self, written: Writes) -> None:
        for key, text in written.items():
            self._long.pop(key, None)
            if text and len(text) > _LONG_TEXT and not key.startswith(BULK):
                self._long = {key: text}

    def _hear(self) -> None:
        self._long = {}
        self._after(True)

    def find(self, prefix: str) -> list[str]:
        # One string crosses into Python far faster than thousands.
        keys: str = self._saves.find(prefix)
        return keys.split("\n") if keys else []

    def first_lines(self, prefix: str) -> dict[str, str]:
        lines: list[str] = self._saves.firstLines(prefix).split("\n")
        return dict(zip(lines[::2], lines[1::2], strict=False))

    def fetch(self, keys: list[str], then: Callable[[list[str | None]], object]) -> None:
        def answer(texts: Any) -> None:
            then(list(map(_text, texts)))
            self._after(True)

        self._saves.fetch(to_js(keys), create_once_callable(answer))

    def write(self, writes: Writes, then: Callable[[bool, Text | None], object]) -> None:
        def answer(outcome: str) -> None:
            if outcome == "behind":
                self._long = {}
            elif outcome == "stored":
                self._note_long(writes)
            then(outcome == "stored", _failure(outcome))
            self._after(outcome == "behind")
            # Firefox asks the user, so not before they have changed something worth keeping.
            if "changes" in writes and not (self.lasting or self._asked):
                self._asked = True
                self._saves.persist(create_once_callable(self._note_promise))

        keys, texts = to_js(list(writes)), to_js(list(writes.values()))
        self._saves.write(keys, texts, create_once_callable(answer))

    def _note_promise(self, granted: bool) -> None:
        self.lasting = granted
        if granted:
            self._after(True)


def _text(handed: Any) -> str | None:
    text: str | None = handed if isinstance(handed, str | None) else handed.to_bytes().decode()
    return text


def _failure(outcome: str) -> Text | None:
    if outcome in ("stored", "behind"):
        return None
    if outcome == "QuotaExceededError":
        return FULL
    return msg("The browser refused to save the latest changes ({detail}).", detail=outcome)


def open_storage(after: Callable[[bool], object]) -> Storage:
    if js.saves.available:
        return IndexedStorage(after)
    return MemoryStorage(
        msg("This browser blocks site data, so nothing is kept. Save a file before you leave.")
    )


def adopt_old_records(library: Library) -> None:
    """Move what Touban 0.1 left in localStorage into the library."""
    if records := _old_records():
        from touban.saves.storage.adoption import adopt

        def release() -> None:
            # If an old copy of the page wrote meanwhile, the next start sorts it out.
            if _old_records() == records:
                for key in records:
                    js.localStorage.removeItem(_OLD_PREFIX + key)

        adopt(library, records, release)


def _old_records() -> dict[str, str]:
    """With site data blocked, reading `localStorage` throws or gives null."""
    try:
        area = js.localStorage
        keys = js.Object.keys(area).join("\n").split("\n")
    except (JsException, AttributeError):
        return {}
    ours = [key for key in keys if key.startswith(_OLD_PREFIX)]
    return {key.removeprefix(_OLD_PREFIX): area.getItem(key) for key in ours}
