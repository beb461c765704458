"""Stops the second click of a double click, and a held key, before anything else hears them."""

from math import dist
from typing import Any

from js import window

from touban.browser.events import listen

# Safari counts no taps, so a second one is known by its time and place.
_DOUBLE_TAP_MS = 350
_DOUBLE_TAP_PIXELS = 24


class Repeats:
    """A stepper is the one exception: it counts every press."""

    def __init__(self) -> None:
        self._last_tap = (-float(_DOUBLE_TAP_MS), (0.0, 0.0))
        self._tapped_again = False
        self._stepper: str | None = None
        self._on_button = False
        listen(window, "pointerdown", self._pointer_down, first=True)
        listen(window, "mousedown", self._mouse_down, first=True)
        listen(window, "click", self._click, first=True)
        listen(window, "keydown", self._key, first=True)

    def _pointer_down(self, event: Any) -> None:
        self._tapped_again = False
        if event.pointerType != "mouse":
            then, there = self._last_tap
            self._last_tap = now, here = event.timeStamp, (event.clientX, event.clientY)
            self._tapped_again = (
                now - then < _DOUBLE_TAP_MS and dist(here, there) < _DOUBLE_TAP_PIXELS
            )

    def _mouse_down(self, event: Any) -> None:
        if event.detail < 2:
            self._on_button = bool(event.target.closest("button, a"))
        elif self._on_button:
            # It would select the words, or enter the box, that the first click brought here.
            event.preventDefault()

    def _click(self, event: Any) -> None:
        stepper = _stepper_of(event.target)
        again = event.detail > 1 or (event.detail and self._tapped_again)
        if not again:
            self._stepper = stepper
        elif stepper is None or stepper != self._stepper:
            # The first click may have moved another stepper under the pointer.
            _stop(event)

    def _key(self, event: Any) -> None:
        held = getattr(event, "repeat", False) and event.key in ("Enter", " ")
        typed = "textarea" if held and event.key == "Enter" else "textarea, input"
        if held and event.target.matches(f":not(body, main, {typed}, .stepper *)"):
            _stop(event)


def _stepper_of(element: Any) -> str | None:
    stepper = element.closest(".stepper")
    return str(stepper.getAttribute("aria-label")) if stepper else None


def _stop(event: Any) -> None:
    event.preventDefault()
    event.stopImmediatePropagation()
