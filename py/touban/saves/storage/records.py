"""How a document is laid out as keys and text.

head/KIND/ID              the `Head` and the value, a line each
log|undo|redo/KIND/ID/N   chunks of three stacks, whose heights the head records
backup/KIND/ID/SLOT       an earlier `Head`
bulk/backup/KIND/ID/SLOT  that head, its value and the chunks of its log, a line each
damaged/STAMP/KEY         a record that could not be read, exactly as it was found
picture/ID                a picture's length, as bulk keys cannot be listed
bulk/picture/ID           its data address
preference/NAME           a choice of the user's
changes, exported         how many changes were ever made, and how many of them are in a file
"""

import binascii
import os
import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from typing import Annotated

from msgspec import Meta, MsgspecError, Struct, json

from touban.errors import InputError
from touban.progress import Progress
from touban.saves.decoding import decode
from touban.text import msg

CHANGES = "changes"
PICTURES = "picture/"

Count = Annotated[int, Meta(ge=0, le=10**11)]
_DAMAGED = msg("The stored record is damaged.")
_SLICE = 131_072  # Characters. Base64 can be cut at any multiple of four.
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")


class Head(Struct, frozen=True, omit_defaults=True):
    """All that a list needs, readable without unpacking the value behind it."""

    version: Annotated[int, Meta(ge=1)]
    title: str = ""
    changed: Count = 0
    binned: bool = False
    log_start: Count = 0
    log: Count = 0
    undo: Count = 0
    redo: Count = 0
    revision: Count = 0
    stamp: str = ""  # New with each change, so no two tabs write alike. A copy keeps it.


def new_id() -> str:
    return os.urandom(5).hex()


def pack(data: bytes) -> str:
    """Compress at the fastest level. zlib's checksum is also how damage is noticed."""
    return binascii.b2a_base64(zlib.compress(data, 1), newline=False).decode()


def pack_stretch(data: bytes) -> str:
    """Pack one stretch of a longer text, so that it can follow any other."""
    deflater = zlib.compressobj(1, wbits=-zlib.MAX_WBITS)
    return _joinable(deflater.compress(data) + deflater.flush(zlib.Z_SYNC_FLUSH))


def join_stretches(stretches: list[str], adler32: int) -> str:
    """Give what `unpack` reads: zlib's header, the stretches, a last block and the checksum.

    It is one stream, as an older copy of the page may share the database and export from it.
    """
    end = binascii.b2a_base64(b"\x03\x00" + adler32.to_bytes(4), newline=False).decode()
    return "".join([_joinable(b"\x78\x01"), *stretches, end])


def _joinable(deflated: bytes) -> str:
    """Write base64 that needs no padding, by adding empty blocks up to a multiple of three."""
    filled = deflated + b"\0\0\0\xff\xff" * (len(deflated) % 3)
    return binascii.b2a_base64(filled, newline=False).decode()


def unpack(text: str) -> bytes:
    try:
        return zlib.decompress(binascii.a2b_base64(text))
    except (ValueError, zlib.error) as error:
        raise InputError(_DAMAGED) from error


def inflate(text: str, limit: int) -> bytes | None:
    """For text from outside: it stops one byte past the limit, and gives None if it is damaged."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(binascii.a2b_base64(text + "=="), limit + 1)
    except (ValueError, zlib.error):
        return None
    return data if inflater.eof or len(data) > limit else None


def write_record(head: Head, packed: str) -> str:
    """Join a head and a packed value, in ASCII, which Pyodide passes on many times quicker."""
    return f"{_NOT_ASCII.sub(_escaped, json.encode(head).decode())}\n{packed}"


def _escaped(run: re.Match[str]) -> str:
    return "\\u" + run[0].encode("utf-16-be").hex(" ", 2).replace(" ", "\\u")


def first_line(record: str) -> str:
    """Unlike `partition`, this makes no copy of a large value."""
    return record[: record.find("\n")] if "\n" in record else record


def packed_in(record: str) -> str:
    """Give the line that holds a record's value."""
    return record.partition("\n")[2]


def read_head(record: str) -> Head:
    head: Head = decode(first_line(record).encode(errors="replace"), Head)
    return head


def read_heads(lines: Iterable[str]) -> list[Head] | None:
    """Read the first lines of many records quickly, unless one is damaged."""
    try:
        return list(map(json.Decoder(Head).decode, lines))
    except (MsgspecError, UnicodeError):
        return None


def read_body(record: str) -> Progress[bytes]:
    """Unpack a record's value, with pauses if it is large."""
    start = len(first_line(record)) + 1
    if len(record) < _SLICE:
        return unpack(record[start:])
    inflater, parts = zlib.decompressobj(), []
    with suppress(ValueError, zlib.error):
        for at in range(start, len(record), _SLICE):
            yield None
            parts.append(inflater.decompress(binascii.a2b_base64(record[at : at + _SLICE])))
    if not inflater.eof:
        raise InputError(_DAMAGED)
    return b"".join(parts)
