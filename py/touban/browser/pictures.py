"""Scales pictures down, and keeps those in use in the page, outside what is redrawn."""

from collections.abc import Callable
from typing import Any

from js import Blob, OffscreenCanvas, createImageBitmap, document
from pyodide.ffi import to_js

from touban.ui.core.host import Scaled

_SVG = "http://www.w3.org/2000/svg"
_BACKING = "#cfc7b6"  # JPEG, the one lossy format that every browser writes, has no transparency.
_QUALITY = 0.82


def scale(content: bytes, side: int, square: bool, then: Callable[[Scaled | None], object]) -> None:
    """Carry out `Host.scale_picture`."""
    size: list[int] = []

    def draw(bitmap: Any) -> Any:
        width, height = bitmap.width, bitmap.height
        if square:
            width = height = min(width, height)
        factor = min(1, side / max(width, height))
        size.extend(max(1, round(factor * each)) for each in (width, height))
        canvas = OffscreenCanvas.new(*size)
        pen = canvas.getContext("2d")
        pen.fillStyle, pen.imageSmoothingQuality = _BACKING, "high"
        pen.fillRect(0, 0, *size)
        # The face of a tall portrait is near its top.
        left, top = (bitmap.width - width) / 2, (bitmap.height - height) / 4
        pen.drawImage(bitmap, left, top, width, height, 0, 0, *size)
        bitmap.close()
        return canvas.convertToBlob(type="image/jpeg", quality=_QUALITY)

    written = createImageBitmap(Blob.new(to_js([content]))).then(draw)
    written.then(lambda blob: blob.arrayBuffer()).then(
        lambda data: then(Scaled(data.to_bytes(), *size)), lambda _error: then(None)
    )


def show(id: str, address: str) -> None:
    """Carry out `Host.show_picture`."""
    if not document.getElementById(f"picture-{id}"):
        stretched = {"preserveAspectRatio": "none"}
        holder = _add(document.body, "svg", {"class": "unseen", "aria-hidden": "true"})
        symbol = _add(
            holder, "symbol", {"id": f"picture-{id}", "viewBox": "0 0 100 100"} | stretched
        )
        _add(symbol, "image", {"href": address, "width": "100", "height": "100"} | stretched)


def _add(parent: Any, tag: str, attributes: dict[str, str]) -> Any:
    element = document.createElementNS(_SVG, tag)
    for name, value in attributes.items():
        element.setAttribute(name, value)
    return parent.appendChild(element)
