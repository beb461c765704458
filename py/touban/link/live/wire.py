"""What a live room needs of the page: a connection to a relay, a cipher and a beat."""

from collections.abc import Iterable
from typing import Protocol

BEAT_SECONDS = 2


class Wire(Protocol):
    """A connection that comes back by itself. The cipher is XChaCha20-Poly1305."""

    def subscribe(self, topics: Iterable[str]) -> None: ...

    def publish(self, topic: str, payload: bytes) -> None:
        """Replace the message that the relay retains for a topic. An empty one removes it."""

    def encrypt(self, key: bytes, nonce: bytes, context: bytes, plain: bytes) -> bytes: ...

    def decrypt(self, key: bytes, nonce: bytes, context: bytes, sealed: bytes) -> bytes | None:
        """Return None for anything that was not sealed with this key and context."""

    def qr_code(self, text: str) -> list[str]:
        """Give the rows of a QR code, with `1` for each dark module."""


class Listener(Protocol):
    """Each method says whether there is anything new to draw."""

    def connected(self, wire: Wire) -> bool: ...

    def dropped(self) -> bool: ...

    def received(self, topic: str, payload: bytes) -> bool: ...

    def beat(self) -> bool:
        """Called every `BEAT_SECONDS`, whatever else happens."""
