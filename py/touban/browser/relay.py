"""A connection to a room's relay, through the libraries that `relay.js` loads."""

from collections.abc import Iterable
from typing import Any

from js import boot, document, window
from pyodide.ffi import JsException, create_once_callable, create_proxy, to_js

from touban.browser.events import OnNews
from touban.link.live.wire import BEAT_SECONDS, Listener


class RelayWire:
    """The `Wire` of a live room."""

    def __init__(self, address: str, listener: Listener, run: OnNews) -> None:
        self._client: Any = None
        self._closed = False
        self._handlers = [
            create_proxy(lambda: run(lambda: listener.connected(self))),
            create_proxy(lambda: run(listener.dropped)),
            create_proxy(lambda at, data: run(lambda: listener.received(at, data.to_bytes()))),
        ]
        self._beat = create_proxy(lambda: run(listener.beat))
        self._wake = create_proxy(self._reconnect)
        self._timer = window.setInterval(self._beat, BEAT_SECONDS * 1000)
        document.addEventListener("visibilitychange", self._wake)
        boot.loadLate(create_once_callable(lambda module: self._open(module, address)))

    def subscribe(self, topics: Iterable[str]) -> None:
        self._client.subscribe(to_js(list(topics)))

    def publish(self, topic: str, payload: bytes) -> None:
        self._client.publish(topic, to_js(payload))

    def encrypt(self, key: bytes, nonce: bytes, context: bytes, plain: bytes) -> bytes:
        return bytes(self._client.encrypt(*map(to_js, (key, nonce, context, plain))).to_bytes())

    def decrypt(self, key: bytes, nonce: bytes, context: bytes, sealed: bytes) -> bytes | None:
        try:
            plain = self._client.decrypt(*map(to_js, (key, nonce, context, sealed)))
        except JsException:
            return None
        return bytes(plain.to_bytes())

    def qr_code(self, text: str) -> list[str]:
        return str(self._client.qrCode(text)).split()

    def close(self) -> None:
        self._closed = True
        window.clearInterval(self._timer)
        document.removeEventListener("visibilitychange", self._wake)
        if self._client:
            self._client.close()
        for proxy in (*self._handlers, self._beat, self._wake):
            # One of them may be running this very call.
            window.setTimeout(create_once_callable(proxy.destroy))

    def _open(self, module: Any, address: str) -> None:
        if not self._closed:
            self._client = module.connect(address, *self._handlers)

    def _reconnect(self, _event: Any) -> None:
        """A phone that slept may hold a dead socket, which a keepalive takes long to notice."""
        if self._client and not document.hidden:
            self._client.check()
