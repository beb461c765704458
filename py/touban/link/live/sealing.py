"""A message as the relay sees it: a nonce, then compressed JSON, padded and encrypted."""

import os
import zlib
from typing import TypeVar

from msgspec import MsgspecError, json

from touban.errors import InputError
from touban.link.live.wire import Wire
from touban.text import msg

T = TypeVar("T")

LARGEST_MESSAGE = 2**19
_NONCE = 24
_TAG = 16
OVERHEAD = _NONCE + _TAG
# Text of a table compresses about five times. Far more than that is meant to stall its reader.
_MOST_INFLATION = 8


def pack(message: object, largest: int = LARGEST_MESSAGE) -> bytes:
    """Encode and compress a message, or refuse one that its reader would drop."""
    data = json.encode(message)
    packed = zlib.compress(data, 1)
    if len(packed) + OVERHEAD > largest or len(data) > largest * _MOST_INFLATION:
        raise InputError(msg("This is too large to send through the room. Send it as a code."))
    return packed


def padded_size(packed: bytes, least: int) -> int:
    """Give the size of a sealed message: the smallest power of two that holds it."""
    return max(least, 1 << (len(packed) + OVERHEAD - 1).bit_length())


def send_sealed(wire: Wire, key: bytes, topic: str, packed: bytes, least: int) -> None:
    """Publish a message encrypted for its topic, so that it cannot be sent on to another."""
    nonce, padded = os.urandom(_NONCE), packed.ljust(padded_size(packed, least) - OVERHEAD, b"\0")
    wire.publish(topic, nonce + wire.encrypt(key, nonce, topic.encode(), padded))


def unseal(
    wire: Wire, key: bytes, topic: str, payload: bytes, shape: type[T], largest: int
) -> T | None:
    """Open a message, or return None for one that is altered, oversized or malformed."""
    if not OVERHEAD < len(payload) <= largest:
        return None
    plain = wire.decrypt(key, payload[:_NONCE], topic.encode(), payload[_NONCE:])
    if plain is None:
        return None
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(plain, largest * _MOST_INFLATION)
        return json.decode(data, type=shape) if inflater.eof else None
    except (zlib.error, MsgspecError, RecursionError, UnicodeError):
        return None
