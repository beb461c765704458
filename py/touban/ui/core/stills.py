"""Stills: a player's own sheets as last drawn, which the page shows while Python starts."""

import zlib
from collections.abc import Callable, Iterable
from typing import Protocol

from msgspec import MsgspecError, Struct, json

from touban.text import Language, match_language
from touban.ui.core.address import Address
from touban.ui.core.shell import Shell

MOST_STILLS = 4


class Album(Protocol):
    """Where stills are kept, by address. Each has a note of what it is a picture of."""

    def notes(self) -> Iterable[tuple[str, str]]: ...

    def keep(self, address: str, note: str, language: Language, html: str) -> None: ...

    def drop(self, address: str) -> None: ...


class StillNote(Struct, frozen=True):
    time: float
    records: tuple[str, ...]
    checksum: int
    language: Language


class Stills:
    def __init__(self, app: Shell, album: Album, browser_languages: Iterable[str]) -> None:
        self._app, self._album = app, album
        self._browser_language: Language = match_language(browser_languages) or "en"

    def keep(self, drawn: Callable[[], str]) -> None:
        """Keep the page as it is drawn, if it is a player's own sheet."""
        app, address = self._app, str(self._app.address)
        screen = None if app.obstacle or app.library.trouble else app.screen
        document = screen.document if screen else None
        deleted = document and (document.gone or not document.stored)
        if screen and not deleted and (records := screen.own_records()):
            note = StillNote(
                app.library.shelf.clock(), records, self._checksum(records), app.language
            )
            if self._holds(address, note):
                self._album.keep(address, json.encode(note).decode(), app.language, drawn())
        self.drop_stale()

    def drop_stale(self) -> None:
        """Drop each still that its address would no longer show, and all but the latest few."""
        notes = {address: _read(text) for address, text in self._album.notes()}
        true = {at: note.time for at, note in notes.items() if note and self._holds(at, note)}
        for address in notes.keys() - sorted(true, key=true.__getitem__)[-MOST_STILLS:]:
            self._album.drop(address)

    def _holds(self, address: str, note: StillNote) -> bool:
        library = self._app.library
        asked = match_language([Address.parse(address).query.get("lang", "")])
        return (
            note.language == (asked or library.preference("language") or self._browser_language)
            and all(map(library.store.get, note.records))
            and note.checksum == self._checksum(note.records)
        )

    def _checksum(self, records: Iterable[str]) -> int:
        return zlib.crc32(json.encode([self._app.library.store.get(key) for key in records]))


def _read(text: str) -> StillNote | None:
    try:
        return json.decode(text, type=StillNote)
    except (MsgspecError, UnicodeError):
        return None
