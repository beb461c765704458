"""What the page does when nothing else is happening, so that later clicks and starts are quick."""

import gc
from collections.abc import Iterator
from contextlib import suppress
from time import perf_counter
from typing import Any

from js import document, navigator, stills, window
from pyodide.ffi import JsException, create_proxy

from touban.browser.events import listen
from touban.browser.view import View
from touban.text import Language
from touban.ui.core.ahead import load_ahead
from touban.ui.core.shell import Shell
from touban.ui.core.stills import Stills

_QUIET_MILLISECONDS = 60
_SLICE_SECONDS = 0.004


class BrowserAlbum:
    """Stills in localStorage, through `stills.js`. If it is blocked or full, none is kept."""

    def notes(self) -> list[tuple[str, str]]:
        with suppress(JsException):
            return [(address, note) for address, note in stills.notes()]
        return []

    def keep(self, address: str, note: str, language: Language, html: str) -> None:
        with suppress(JsException):
            stills.keep(address, note, language, html)

    def drop(self, address: str) -> None:
        stills.discard(address)


class Idle:
    """Keeps the stills up to date, then loads ahead in slices short enough not to be felt."""

    def __init__(self, app: Shell, view: View) -> None:
        self._app, self._view = app, view
        self.stills = Stills(app, BrowserAlbum(), list(navigator.languages))
        self._still_due = False
        self._loading: Iterator[None] = iter(())
        self._loading_for: object = None
        self._timer = 0
        self._slice_proxy = create_proxy(self._slice)
        listen(document, "visibilitychange", self._keep_still)
        listen(window, "pagehide", self._keep_still)

    def drawn(self) -> None:
        """Stop until the page has been quiet for a moment, which is time enough to paint it."""
        screen, language = wanted = self._app.screen, self._app.language
        if screen and wanted != self._loading_for:
            self._loading, self._loading_for = load_ahead(screen, language), wanted
        self._still_due = True
        window.clearTimeout(self._timer)
        self._timer = window.setTimeout(self._slice_proxy, _QUIET_MILLISECONDS)

    def _keep_still(self, _event: Any = None) -> None:
        if self._still_due:
            self._still_due = False
            self.stills.keep(self._view.shown_html)

    def _slice(self) -> None:
        deadline = perf_counter() + _SLICE_SECONDS
        self._keep_still()
        gc.collect(0)  # Or one click in a dozen would stop for it.
        for _ in self._loading:
            if perf_counter() > deadline:
                self._timer = window.setTimeout(self._slice_proxy)
                return
