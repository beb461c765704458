"""How much the readers take. Each limit is far above real use, and is checked before parsing."""

from collections.abc import Iterator
from itertools import accumulate

from touban.errors import InputError
from touban.progress import Progress, finish
from touban.text import msg

MAX_FILE_BYTES = 50_000_000
MAX_TEXT_LENGTH = 5_000_000  # Pasted text, CSV, and a share code once inflated.
MAX_LOG_BYTES = 150_000_000  # The packed logs of one file, once inflated.
MAX_SAVE_BYTES = 40_000_000  # One value. A file has room for it and its log.
MAX_PICTURE_BYTES = 10_000_000  # Once scaled down and written as text
MAX_VALUES = 4_000_000
MAX_DEPTH = 100
MAX_DOCUMENTS = 5_000  # Codes or rows.
MAX_SAVES = 50_000  # In a file.
MAX_LINES = 100_000
MAX_CELLS = 1_000_000
MAX_WORKBOOK_XML = 10_000_000  # Once inflated. Pictures do not count, as they are never read.

_SLICE = 262_144
_NOT_STRUCTURE = bytes(set(range(256)) - set(b'"[]{},'))
_UP_OR_DOWN = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise InputError(msg("This is too large: the limit is {limit} MB.", limit=limit // 10**6))


def check_count(documents: int, limit: int = MAX_DOCUMENTS) -> None:
    if documents > limit:
        raise InputError(msg("Import at most {limit} things at a time.", limit=limit))


def check_save(size: int, values: int) -> None:
    """Refuse to store a value that no file could bring back."""
    check_size(size, MAX_SAVE_BYTES)
    _check_values(values)


def count_values(data: bytes) -> int:
    """Count the values in JSON as the limit does, which is with the commas and brackets in text."""
    return len(data) - len(data.translate(None, b",[{"))


def _check_values(values: int) -> None:
    if values > MAX_VALUES:
        raise InputError(msg("This holds more than {limit} values.", limit=MAX_VALUES))


def check_json(data: bytes) -> None:
    """Refuse too many values, and nesting that would overflow WebAssembly's stack."""
    finish(scan_json(data))


def scan_json(data: bytes) -> Progress[None]:
    """Do what `check_json` does, with pauses."""
    values = quotes = depth = in_string = 0
    for piece in _unescaped(data):
        marks = piece.translate(_UP_OR_DOWN, _NOT_STRUCTURE)
        values += marks.count(b",") + marks.count(b"\x01")
        quotes += marks.count(b'"')
        # A value has at most a key and a string: four quotation marks.
        _check_values(max(values, quotes // 4))
        parts = marks.translate(None, b",").replace(b'""', b"").split(b'"')
        steps = b"".join(parts[in_string::2])
        if depth + max(accumulate(memoryview(steps).cast("b")), default=0) > MAX_DEPTH:
            raise InputError(msg("This is nested more than {limit} levels deep.", limit=MAX_DEPTH))
        depth += 2 * steps.count(b"\x01") - len(steps)
        if depth < 0:
            return  # The decoder stops here too, and names the fault.
        in_string ^= (len(parts) - 1) % 2
        yield None


def _unescaped(data: bytes) -> Iterator[bytes]:
    """In slices, so that a large file is never copied whole."""
    carried = b""
    for start in range(0, len(data), _SLICE):
        piece = (carried + data[start : start + _SLICE]).replace(b"\\\\", b"")
        carried = b"\\" if piece.endswith(b"\\") else b""
        yield piece.replace(b'\\"', b"")
