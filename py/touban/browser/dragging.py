"""Dragging and arrow keys on drawn tokens, and clicks and strokes on a drawn grid."""

from math import floor
from typing import Any

from js import DOMPoint, document
from pyodide.ffi import create_proxy

from touban.browser.events import OnEvent, data_of, listen
from touban.ui.forms.form import Form

_ARROWS = {"ArrowLeft": (-1, 0), "ArrowRight": (1, 0), "ArrowUp": (0, -1), "ArrowDown": (0, 1)}


class Dragging:
    """Distances are in steps: the `data-step` of the SVG, in its own units.

    A `data-drag` token sends how far it went. A `data-stroke` element sends every point on the
    way, in hundredths; until then they are drawn in the polyline that follows it.
    """

    def __init__(self, act: OnEvent) -> None:
        self._act = act
        self._held: Any = None
        self._data: list[tuple[str, str]] = []
        self._stroke: list[tuple[float, float]] | None = None
        self._start = self._sent = (0, 0)
        self._pixels_a_step = 1.0
        self._moved = False
        # Pointer moves reach Python only during a drag.
        self._on_move = create_proxy(self._move)
        listen(document, "pointerdown", self._pick_up)
        listen(document, "pointerup", self._put_down)
        listen(document, "pointercancel", self._let_go)
        listen(document, "keydown", self._nudge)
        listen(document, "click", self._click, first=True)

    def _pick_up(self, event: Any) -> None:
        self._let_go()
        self._moved = False
        element = event.target.closest("[data-drag]" + ", [data-stroke]" * event.isPrimary)
        if element and event.button == 0:
            drawing = element.ownerSVGElement
            self._held, self._start, self._sent = element, (event.clientX, event.clientY), (0, 0)
            self._data = data_of(element)
            self._pixels_a_step = drawing.getScreenCTM().a * _step(drawing)
            if element.hasAttribute("data-stroke"):
                self._stroke = []
                self._move(event)
            document.addEventListener("pointermove", self._on_move)

    def _offset(self, event: Any) -> tuple[float, float]:
        return (
            (event.clientX - self._start[0]) / self._pixels_a_step,
            (event.clientY - self._start[1]) / self._pixels_a_step,
        )

    def _move(self, event: Any) -> None:
        """Follow the pointer with no redraw, unless the token is `data-live`."""
        held, (dx, dy) = self._held, self._offset(event)
        if held.hasAttribute("data-live"):
            self._send_steps(held, round(dx), round(dy))
        elif not (drawing := held.ownerSVGElement):
            self._let_go()
        elif self._stroke is None:
            held.setAttribute(
                "transform", f"translate({dx * _step(drawing)} {dy * _step(drawing)})"
            )
        else:
            self._stroke.append(_place_of(event, drawing))
            step = _step(drawing)
            self._draw(" ".join(f"{x * step:.1f},{y * step:.1f}" for x, y in self._stroke))

    def _draw(self, points: str) -> None:
        if line := self._held.nextElementSibling:
            line.setAttribute("points", points)

    def _put_down(self, event: Any) -> None:
        if self._stroke:
            self._move(event)
        held, stroke = self._held, self._stroke
        self._let_go()
        if stroke:
            points = " ".join(str(round(100 * each)) for point in stroke for each in point)
            self._act(held.getAttribute("data-stroke"), Form([("points", points)]))
        elif held:
            self._send_steps(held, *map(round, self._offset(event)))

    def _let_go(self, _event: Any = None) -> None:
        if self._held:
            document.removeEventListener("pointermove", self._on_move)
            self._draw("") if self._stroke else self._held.removeAttribute("transform")
            self._held = self._stroke = None

    def _send_steps(self, element: Any, across: int, down: int) -> None:
        """Send the whole way from the start, with the token's data as it was when picked up."""
        if (across, down) != self._sent:
            self._sent, self._moved = (across, down), True
            steps = [("dx", str(across)), ("dy", str(down))]
            self._act(element.getAttribute("data-drag"), Form(steps + self._data))

    def _nudge(self, event: Any) -> None:
        arrow = _ARROWS.get(getattr(event, "key", ""))
        if arrow and event.target.hasAttribute("data-drag"):
            event.preventDefault()
            self._send(event.target, "data-drag", dx=arrow[0], dy=arrow[1], by_key=1)

    def _click(self, event: Any) -> None:
        if self._moved:
            # The click that ends a drag selects nothing.
            self._moved = False
            if event.detail:
                event.stopImmediatePropagation()
        elif element := event.target.closest("[data-point]"):
            x, y = _place_of(event, element.ownerSVGElement)
            self._send(element, "data-point", x=floor(x), y=floor(y))

    def _send(self, element: Any, attribute: str, **steps: int) -> None:
        values = [(name, str(count)) for name, count in steps.items()] + data_of(element)
        self._act(element.getAttribute(attribute), Form(values))


def _place_of(event: Any, drawing: Any) -> tuple[float, float]:
    """Give where the pointer is in a drawing, in steps."""
    to_drawing, step = drawing.getScreenCTM().inverse(), _step(drawing)
    point = DOMPoint.new(event.clientX, event.clientY).matrixTransform(to_drawing)
    return point.x / step, point.y / step


def _step(drawing: Any) -> float:
    return float(drawing.getAttribute("data-step") or 1)
