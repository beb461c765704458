"""Patches the DOM without disturbing what the user is typing."""

from typing import Any

from js import Event, document, window

from touban.browser.events import data_of, listen
from touban.browser.host import BrowserHost
from touban.browser.unsent import TICKED, UnsentForms
from touban.ui.core.regions import Patch
from touban.ui.core.renderer import Renderer
from touban.ui.core.shell import Shell

_SENT_ON_CHANGE = "[data-do], form[data-change] *"
# Looking a method up costs more than calling it.
_by_id = document.getElementById


class View:
    def __init__(self, app: Shell, host: BrowserHost) -> None:
        self.composing = False
        self._app = app
        self._host = host
        self._renderer = Renderer(app)
        self.shown_html = self._renderer.shown_html
        # The number of the screen that the DOM shows, which may lag behind the app's.
        self.drawn_by: int | None = None
        self._unsent = UnsentForms(host, ())
        self._title: str | None = None
        self._marks: dict[str, str | None] = {"lang": document.documentElement.lang}
        self._redraw_waits = self._patching = False
        self._user_moves_focus = False
        # Controls holding input that no action has taken yet, by JavaScript identity.
        self._drafts: dict[int, Any] = {}
        listen(document, "compositionstart", self._start_composing)
        listen(document, "compositionend", self._stop_composing)
        for event_type in ("mousedown", "mouseup", "keydown", "keyup"):
            listen(document, event_type, self._watch_focus)
        listen(window, "change", self._stop_own_change, first=True)
        listen(document, "visibilitychange", self.save_typing)
        listen(window, "pagehide", self.save_typing)

    def note_draft(self, control: Any) -> None:
        self._drafts[control.js_id] = control
        self._unsent.note(control)

    def is_draft(self, control: Any) -> bool:
        return control.js_id in self._drafts

    def settle(self, control: Any, taken: bool) -> None:
        """After its action, a control shows what the app holds; a refused form keeps its text."""
        # Setting a value ends a composition, with no event to say so.
        self.composing = False
        if control.tagName == "FORM":
            if taken:
                self._unsent.forget(control)
                for field in control.elements:
                    self._drafts.pop(field.js_id, None)
                control.reset()
            return
        self._drafts.pop(control.js_id, None)
        if control.matches(TICKED):
            control.checked = control.defaultChecked
        elif control.tagName == "SELECT":
            chosen = control.querySelector("[selected]")
            control.selectedIndex = chosen.index if chosen else 0
        elif control.hasAttribute("data-live"):
            # The app has had every keystroke, but patches leave the field in use alone.
            control.defaultValue = control.value
        else:
            control.value = control.defaultValue

    def save_typing(self, _event: Any = None) -> None:
        """Leaving the page fires no `change` for the field being typed in."""
        self._unsent.remember()
        for control in list(self._drafts.values()):
            if control.matches(_SENT_ON_CHANGE):
                control.dispatchEvent(Event.new("change", bubbles=True))

    def redraw(self) -> None:
        same_screen = self.drawn_by == self._app.screen_number
        self._redraw_waits = self.composing = self.composing and same_screen
        if self.composing:
            return
        changes = self._renderer.changes()
        if same_screen:
            self._patch(changes)
        else:
            self._replace()
        self._unsent.fill()
        self.mark("lang", self._app.language)
        if self._title != (title := self._renderer.title):
            self._title, document.title = title, f"{title and title + ' · '}Touban 骰伴"
        self._move_focus()

    def mark(self, name: str, value: str | None) -> None:
        """Set or remove an attribute of the root, if it differs: each one restyles the page."""
        if self._marks.get(name) != value:
            self._marks[name] = value
            root = document.documentElement
            root.removeAttribute(name) if value is None else root.setAttribute(name, value)

    def _replace(self) -> None:
        arrived = self.drawn_by is not None
        self._unsent.remember()
        self._unsent = UnsentForms(self._host, self._app.address.path)
        self._drafts.clear()
        _by_id("app").innerHTML = self.shown_html()
        self.drawn_by = self._app.screen_number
        if arrived:
            window.scrollTo(0, 0)
            _by_id("main").focus(preventScroll=True)

    def _patch(self, changes: list[Patch]) -> None:
        active = document.activeElement
        typing = (
            bool(self._drafts and active and self.is_draft(active)) and active.tagName != "SELECT"
        )
        drafts = [
            (each, _subject(each), each.value, _ticked(each)) for each in self._drafts.values()
        ]
        typed_for = typing and _subject(active)
        self._morph(changes, active, typing)
        if typing and active.isConnected and _subject(active) != typed_for:
            # The box is another's now, and was spared the value that it should show.
            self._morph(changes, active, typing=False)
        for control, subject, value, ticked in drafts:
            if not control.isConnected or _subject(control) != subject:
                self._drafts.pop(control.js_id, None)
                if control.isConnected:
                    self.settle(control, taken=True)
            elif ticked is not None:
                control.checked = ticked
            elif control.value != value:
                control.value = value
                if control.tagName == "SELECT" and control.selectedIndex < 0:
                    self.settle(control, taken=True)

    def _morph(self, changes: list[Patch], active: Any, typing: bool) -> None:
        self._patching = True
        try:
            for patch in changes:
                shown = _by_id(patch.element_id)
                if patch.unrelated and not shown.contains(active):
                    shown.outerHTML = patch.html
                else:
                    window.boot.morph(shown, patch.html, typing)
        finally:
            self._patching = False

    def _stop_own_change(self, event: Any) -> None:
        """Removing the box that is being typed in fires `change`, in a half-patched page."""
        if self._patching:
            event.stopImmediatePropagation()

    def _move_focus(self) -> None:
        selector, self._host.wanted_focus = self._host.wanted_focus, ""
        if (
            selector
            and not self._user_moves_focus
            and (element := document.querySelector(selector))
        ):
            element.focus()
            if element.matches("input, textarea"):
                element.select()

    def _watch_focus(self, event: Any) -> None:
        """A field left for another one of the user's choosing must not send them elsewhere."""
        going_back = event.type == "keydown" and getattr(event, "shiftKey", False)
        self._user_moves_focus = event.type == "mousedown" or going_back

    def _start_composing(self, _event: Any) -> None:
        self.composing = True

    def _stop_composing(self, event: Any) -> None:
        self.composing = False
        # Chromium sends its last `input` while still composing.
        event.target.dispatchEvent(Event.new("input", bubbles=True))
        if self._redraw_waits:
            self.redraw()


def _subject(control: Any) -> object:
    """What a control is about. A patch may reuse its element for something else."""
    marks = data_of(control) + (data_of(control.form) if control.form else [])
    return control.name, [(name, value) for name, value in marks if value]


def _ticked(control: Any) -> bool | None:
    return bool(control.checked) if control.matches(TICKED) else None
