"""The address bar, the clipboard, downloads and the way into a tabletop."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from js import URL, Blob, document, window
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from touban.browser.events import OnEvent, OnNews
from touban.browser.files import KeptFile
from touban.link.live.wire import Listener
from touban.ui.core.host import Scaled
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.link.tabletop.abilities import Adapter

_WORK = "touban/work/"


class BrowserHost:
    def __init__(self, act: OnEvent, kept_file: KeptFile, hear: OnNews) -> None:
        self.kept_file = kept_file
        self.wanted_focus = ""
        self._act, self._hear = act, hear
        self._hang_up: Callable[[], None] = lambda: None
        self._copied = ""
        self._last_download = ""
        self._on_copy_refused = create_proxy(self._show_for_copying)

    def show_address(self, fragment: str, *, replace: bool) -> None:
        change = window.history.replaceState if replace else window.history.pushState
        change(None, "", fragment)

    def copy(self, text: str) -> None:
        self._copied = text
        if window.isSecureContext:
            window.boot.copy(text, self._on_copy_refused)
        elif not _copy_as_selection(text):
            window.setTimeout(self._on_copy_refused)

    def _show_for_copying(self, _error: Any = None) -> None:
        self._act("frame.copy_by_hand", Form([("value", self._copied)]))

    def download(self, name: str, content: bytes, media_type: str) -> None:
        # Revoked by the next download, as the browser reads it after this call returns.
        URL.revokeObjectURL(self._last_download)
        self._last_download = URL.createObjectURL(
            Blob.new(to_js([content]), type=media_type),
        )
        link = document.createElement("a")
        link.href, link.download = self._last_download, name
        link.click()

    def focus(self, selector: str) -> None:
        self.wanted_focus = selector

    def remember(self, key: str, text: str) -> None:
        # With site data blocked or full, work in progress is all that is lost.
        with suppress(JsException, AttributeError):
            window.sessionStorage.setItem(_WORK + key, text)

    def recall(self, key: str) -> str | None:
        with suppress(JsException, AttributeError):
            return window.sessionStorage.getItem(_WORK + key) or None
        return None

    def scale_picture(
        self, content: bytes, side: int, square: bool, then: Callable[[Scaled | None], object]
    ) -> None:
        from touban.browser.pictures import scale

        def answer(scaled: Scaled | None) -> bool:
            then(scaled)
            return True

        scale(content, side, square, lambda scaled: self._hear(lambda: answer(scaled)))

    def show_picture(self, id: str, address: str) -> None:
        from touban.browser.pictures import show

        show(id, address)

    def print(self) -> None:
        window.print()

    def hosted_at(self) -> str | None:
        location = window.location
        # In Foundry's window the address is Foundry's, and would not open Touban.
        if location.protocol not in ("http:", "https:") or hasattr(window, "toubanTabletop"):
            return None
        return f"{location.origin}{location.pathname}"

    def own_relay(self) -> str | None:
        if not document.documentElement.hasAttribute("data-relay"):
            return None
        return f"ws{window.location.origin.removeprefix('http')}/mqtt"

    def connect(self, relay: str, listener: Listener) -> None:
        from touban.browser.relay import RelayWire

        self._hang_up = RelayWire(relay, listener, self._hear).close

    def disconnect(self) -> None:
        self._hang_up()

    def tabletop(self) -> "Adapter | None":
        return PageAdapter(self._hear) if hasattr(window, "toubanTabletop") else None

    def licences(self) -> str:
        return str(document.getElementById("licences").content.textContent)


class PageAdapter:
    """The `Adapter` that a build for a tabletop puts in the page.

    Handlers run after the action that asked has ended.
    """

    def __init__(self, run: OnNews) -> None:
        self.platform = str(window.toubanTabletop.platform)
        self._run = run

    def listen(self, handler: Callable[[str], bool]) -> None:
        window.boot.hearTabletop(create_proxy(lambda news: self._run(lambda: handler(news))))

    def ask(self, method: str, argument: str, handler: Callable[[str], bool]) -> None:
        then = create_once_callable(lambda answer: self._run(lambda: handler(answer)))
        window.boot.askTabletop(method, argument, then)


def _copy_as_selection(text: str) -> bool:
    """Copy in the one way that a page served over plain HTTP may, and say whether it worked."""
    focused = document.activeElement
    box = document.createElement("textarea")
    # Read-only, or a phone would open its keyboard.
    box.className, box.readOnly, box.value = "unseen", True, text
    document.body.append(box)
    box.focus(preventScroll=True)
    box.setSelectionRange(0, box.textLength)
    copied = document.execCommand("copy")
    box.remove()
    focused.focus(preventScroll=True)
    return bool(copied)
