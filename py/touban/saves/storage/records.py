"""How a document is laid out as keys and text.

head/KIND/ID              the `Head` and the value, a line each
log|undo|redo/KIND/ID/N   chunks of three stacks, whose heights the head records
backup/KIND/ID/SLOT       an earlier `Head`
bulk/backup/KIND/ID/SLOT  that head, its value and the chunks of its log, a line each
damaged/STAMP/KEY         a record that could not be read, exactly as it was found
preference/NAME           a choice of the user's
changes, exported         how many changes were ever made, and how many of them are in a file
"""

import binascii
import os
import zlib
from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta, MsgspecError, Struct, json

from touban.errors import InputError
from touban.saves.decoding import decode
from touban.text import msg

Count = Annotated[int, Meta(ge=0, le=10**11)]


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
    stamp: str = ""  # New with each change, so that two tabs never write the same record.


def new_id() -> str:
    return os.urandom(5).hex()


def pack(data: bytes) -> str:
    """Compress at the fastest level. zlib's checksum is also how damage is noticed."""
    return binascii.b2a_base64(zlib.compress(data, 1), newline=False).decode()


def unpack(text: str) -> bytes:
    try:
        return zlib.decompress(binascii.a2b_base64(text))
    except (ValueError, zlib.error) as error:
        raise InputError(msg("The stored record is damaged.")) from error


def inflate(text: str, limit: int) -> bytes | None:
    """For text from outside: it stops one byte past the limit, and gives None if it is damaged."""
    inflater = zlib.decompressobj()
    try:
        data = inflater.decompress(binascii.a2b_base64(text + "=="), limit + 1)
    except (ValueError, zlib.error):
        return None
    return data if inflater.eof or len(data) > limit else None


def write_record(head: Head, data: bytes) -> str:
    return f"{json.encode(head).decode()}\n{pack(data)}"


def with_head(record: str, head: Head) -> str:
    """The same value under another head."""
    return "\n".join([json.encode(head).decode(), record.partition("\n")[2]])


def read_head(record: str) -> Head:
    head: Head = decode(record.partition("\n")[0].encode(errors="replace"), Head)
    return head


def read_heads(lines: Iterable[str]) -> list[Head] | None:
    """Read the first lines of many records quickly, unless one is damaged."""
    try:
        return list(map(json.Decoder(Head).decode, lines))
    except (MsgspecError, UnicodeError):
        return None


def read_body(record: str) -> bytes:
    return unpack(record.partition("\n")[2])
