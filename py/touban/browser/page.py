"""Starts the app in the page, and redraws it after everything that happens."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from js import document, navigator, window
from pyodide.ffi import create_once_callable, create_proxy

from touban.browser.dragging import Dragging
from touban.browser.events import listen
from touban.browser.files import KeptFile
from touban.browser.host import BrowserHost
from touban.browser.idle import Idle
from touban.browser.inputs import Inputs
from touban.browser.repeats import Repeats
from touban.browser.storage import adopt_old_records, open_storage
from touban.browser.view import View
from touban.saves.library import Library
from touban.text import Text
from touban.ui.core.shell import Shell
from touban.ui.forms.form import Form

_SLICE_SECONDS = 0.012


class Page:
    def __init__(self) -> None:
        library = Library(open_storage(self._after_disk))
        adopt_old_records(library)
        self._kept_file = KeptFile(library, self._redraw)
        self._trouble_shown: Text | None = None
        self._host = host = BrowserHost(self.act, self._kept_file, self._hear)
        self.app = Shell(library, host, list(navigator.languages))
        self.view = View(self.app, host)
        self._idle = Idle(self.app, self.view)
        self._work_proxy = create_proxy(self._work)
        self._after_paint = create_proxy(lambda _time: window.setTimeout(self._work_proxy))
        self._work_planned = False
        Repeats()
        self._inputs = Inputs(self.view, self.act)
        Dragging(self.act)
        listen(window, "hashchange", self.visit)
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
        with self.app.library.transaction():
            taken = self.app.act(action, form)
        if control:
            self.view.settle(control, taken)
        if self.app.spent_frame:
            self.app.spent_frame = False
            self._mark_saved()
            window.setTimeout(create_once_callable(self._redraw))
        else:
            self._redraw()
        return taken

    def _hear(self, handler: Callable[[], bool]) -> None:
        news = True
        with self.app.guarded():
            news = handler()
        if self._host.wanted_focus:
            # What another person did must not move this one's cursor. Yet Enter should answer it,
            # and not press again the button that was clicked last.
            self._host.wanted_focus = ""
            self._inputs.note_stray_focus()
        if news:
            self._redraw()

    def _after_disk(self, news: bool) -> None:
        """Show what the disk answered. A plain success changes only the mark."""
        library = self.app.library
        if news:
            with self.app.guarded():
                library.refresh()
        # Before the page says that it is saved, so that no new tab shows what was just deleted.
        self._idle.stills.drop_stale()
        trouble = library.trouble
        if trouble != self._trouble_shown:
            if trouble:
                self.app.warn_of_storage(trouble)
            elif self.app.notice and self.app.notice.text == self._trouble_shown:
                self.app.notice = None
        elif not news:
            return self._show_saving()
        return self._redraw()

    def _mark_saved(self) -> None:
        store = self.app.library.store
        stuck = store.failure or store.storage.warning
        self.view.mark("data-saved", "saved" if store.saved else "unsaved" if stuck else "saving")

    def _show_saving(self) -> None:
        self._mark_saved()
        self._kept_file.follow()
        self.app.tend_link()
        room = self.app.attendance
        live = room.live if room else self.app.frame.linked
        self.view.mark("data-link", "live" if live else "connecting" if room else None)

    def _warn_of_loss(self, event: Any) -> None:
        if self.app.library.at_risk:
            event.preventDefault()
        # WebKit drops a write that begins any later.
        self.view.save_typing()

    def _redraw(self) -> None:
        self._mark_saved()  # Once the focus has moved, it would restyle the page a second time.
        self.view.redraw()
        self._idle.drawn()
        self._trouble_shown = self.app.library.trouble
        self._show_saving()
        if self.app.jobs and not self._work_planned:
            self._work_planned = True
            if document.hidden:
                # A hidden tab is never painted, and may be running a room.
                window.setTimeout(self._work_proxy)
            else:
                window.requestAnimationFrame(self._after_paint)

    def _work(self) -> None:
        deadline = perf_counter() + _SLICE_SECONDS
        news = False
        while self.app.jobs and not news and perf_counter() < deadline:
            news = self.app.work()
        self._work_planned = bool(self.app.jobs)
        if self._work_planned:
            window.setTimeout(self._work_proxy)
        if news and perf_counter() < deadline:
            self._redraw()
        elif news:
            # In a frame of its own, as this one is long already.
            window.setTimeout(create_once_callable(self._redraw))


def start() -> None:
    page = Page()
    page.visit()
    page.view.mark("data-ready", "")
