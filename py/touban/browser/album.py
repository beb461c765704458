"""Stills in the browser's localStorage, through `assets/boot/stills.js`."""

from contextlib import suppress

from js import stills
from pyodide.ffi import JsException

from touban.text import Language


class BrowserAlbum:
    """With site data blocked or full, it keeps nothing."""

    def notes(self) -> list[tuple[str, str]]:
        with suppress(JsException):
            return [(address, note) for address, note in stills.notes()]
        return []

    def keep(self, address: str, note: str, language: Language, html: str) -> None:
        with suppress(JsException):
            stills.keep(address, note, language, html)

    def drop(self, address: str) -> None:
        stills.discard(address)
