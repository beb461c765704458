"""Starts the app in the page, and redraws it after everything that happens."""

from time import perf_counter
from typing import Any

from js import document, navigator, window
from pyodide.ffi import create_proxy

from touban.browser.dragging import Dragging
from touban.browser.events import listen
from touban.browser.files import KeptFile
from touban.browser.host import BrowserHost
from touban.browser.inputs import Inputs
from touban.browser.repeats import Repeats
from touban.browser.storage import open_storage
from touban.browser.view import View
from touban.saves.library import Library
from touban.ui.core.shell import Shell
from touban.ui.forms.form import Form

_SLICE_SECONDS = 0.012


class Page:
    def __init__(self) -> None:
        library = Library(open_storage())
        host = BrowserHost(self.act, KeptFile(library, self._redraw))
        self.app = Shell(library, host, list(navigator.languages))
        self.view = View(self.app, host)
        self._work_proxy = create_proxy(self._work)
        self._after_paint = create_proxy(lambda _time: window.setTimeout(self._work_proxy))
        self._work_planned = False
        Repeats()
        Inputs(self.view, self.act)
        Dragging(self.act)
        listen(window, "hashchange", self.visit)
        listen(window, "storage", self._refresh)
        listen(window, "beforeunload", self._warn_of_loss)

    def visit(self, _event: Any = None) -> None:
        fragment = window.location.hash
        self.view.save_typing()
        if window.location.hash != fragment:
            # The screen being left wrote its query into the history entry of the next.
            self.app.host.show_address(fragment or "#/", replace=True)
        self.app.visit(fragment)
        self._redraw()

    def act(self, action: str, form: Form, control: Any = None) -> bool:
        if self.view.drawn_by != self.app.screen_number:
            # Removing a screen fires a change for the field that was being typed in.
            return False
        taken = self.app.act(action, form)
        if control:
            self.view.settle(control, taken)
        self._redraw()
        return taken

    def _refresh(self, _event: Any) -> None:
        with self.app.guarded():
            self.app.library.refresh()
        self._redraw()

    def _warn_of_loss(self, event: Any) -> None:
        if self.app.library.at_risk:
            event.preventDefault()

    def _redraw(self) -> None:
        self.view.redraw()
        if self.app.job and not self._work_planned:
            self._work_planned = True
            window.requestAnimationFrame(self._after_paint)

    def _work(self) -> None:
        deadline = perf_counter() + _SLICE_SECONDS
        while self.app.job and perf_counter() < deadline:
            self.app.work()
        if self.app.job:
            window.setTimeout(self._work_proxy)
        else:
            self._work_planned = False
            self._redraw()


def start() -> None:
    Page().visit()
    document.documentElement.toggleAttribute("data-ready", True)
