"""Serves the page over HTTP, and hands WebSocket connections on the same port to amqtt."""

import asyncio
import gzip
import hashlib
from collections.abc import Callable
from functools import partial
from http import HTTPStatus
from pathlib import Path

from amqtt.broker import Broker
from websockets import Headers, Request, Response, Subprotocol
from websockets.asyncio.server import ServerConnection, serve

from touban.link.live.sealing import LARGEST_MESSAGE
from touban.serve.archive import Archive

_WRITE_EVERY_SECONDS = 0.5
_BROKER = {
    "listeners": {"default": {"type": "external"}},
    # A seat proves itself with its key, to the GM's page. The relay has nothing to protect.
    "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
}


class ServedPage:
    """The page, marked so that it knows of the relay beside it."""

    def __init__(self, page: bytes) -> None:
        self._plain = page.replace(b"<html ", b"<html data-relay ", 1)
        self._zipped = gzip.compress(self._plain, 1)
        self._tag = f'W/"{hashlib.sha256(self._plain).hexdigest()}"'

    def answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """Answer an HTTP request, or return None to let a WebSocket open."""
        if "Upgrade" in request.headers:
            return None
        if request.path.partition("?")[0] not in ("/", "/index.html"):
            return connection.respond(HTTPStatus.NOT_FOUND, "Touban is at /\n")
        headers = Headers({"ETag": self._tag, "Cache-Control": "no-cache", "Connection": "close"})
        if request.headers.get("If-None-Match") == self._tag:
            return Response(304, "Not Modified", headers)
        body = self._plain
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            headers["Content-Encoding"], body = "gzip", self._zipped
        headers.update({"Content-Type": "text/html; charset=utf-8"})
        headers.update({"Content-Length": str(len(body))})
        return Response(200, "OK", headers, body)


async def run(
    page: bytes, host: str, port: int, messages: Path, on_ready: Callable[[int], object]
) -> None:
    """Serve until cancelled. `on_ready` is given the port, which matters if 0 was asked for."""
    broker = Broker(_BROKER)
    await broker.start()
    archive = Archive(broker, messages)
    await archive.restore()
    async with serve(
        partial(broker.ws_connected, listener_name="default"),
        host,
        port,
        subprotocols=[Subprotocol("mqtt")],
        process_request=ServedPage(page).answer,
        max_size=2 * LARGEST_MESSAGE,
        # Sealed messages do not compress, and a phone may take long over the page.
        compression=None,
        open_timeout=120,
        close_timeout=1,
    ) as server:
        on_ready(next(iter(server.sockets)).getsockname()[1])
        try:
            while True:
                await asyncio.sleep(_WRITE_EVERY_SECONDS)
                await archive.update()
        finally:
            await archive.update()
