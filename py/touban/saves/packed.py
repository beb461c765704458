"""A log as a file holds a long one: in compressed blocks, no larger than they are in storage."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from msgspec import Raw, json

from touban.errors import InputError
from touban.progress import Progress, mapped
from touban.saves.decoding import decode
from touban.saves.kind import Kind
from touban.saves.limits import MAX_LOG_BYTES, MAX_TEXT_LENGTH, check_json, check_size
from touban.saves.storage.records import inflate, pack
from touban.saves.storage.stack import LOG_CHUNK, join_lines
from touban.text import msg


class PackedLog:
    """Gives its events a block at a time, as all of them at once could fill a phone's memory."""

    def __init__(self, kind: Kind[Any, Any], blocks: Sequence[str], root: str) -> None:
        self._kind, self._blocks, self._root = kind, blocks, root
        self._length = 0

    def check(self) -> Progress[None]:
        """Read every block once, which also counts the events."""
        lengths = yield from mapped(
            lambda block: len(self._kind.read_log(_array(block), self._root)), self._blocks
        )
        self._length = sum(lengths)

    def __len__(self) -> int:
        return self._length

    def __iter__(self) -> Iterator[Any]:
        for data in map(_inflate, self._blocks):
            yield from self._kind.read_log(join_lines(_lines(data)), self._root)


def write_blocks(events: Sequence[object]) -> list[str]:
    starts = range(0, len(events), LOG_CHUNK)
    return [pack(json.encode(dict(enumerate(events[at : at + LOG_CHUNK], at)))) for at in starts]


def whole_log(blocks: Sequence[str]) -> bytes:
    """One JSON array, as a migration needs it."""
    return join_lines([part[1:-1] for part in map(_array, blocks) if part != b"[]"])


def check_logs(logs: Iterable[Sequence[str]]) -> Progress[None]:
    """Inflating is far quicker than decoding, so this refuses too much before any is decoded."""
    size = 0
    for block in chain.from_iterable(logs):
        size += len(_inflate(block))
        check_size(size, MAX_LOG_BYTES)
        yield None


def _array(block: str) -> bytes:
    data = _inflate(block)
    check_json(data)
    return join_lines(_lines(data))


def _lines(data: bytes) -> list[Raw]:
    return list(decode(data, dict[int, Raw], "packed_log").values())


def _inflate(block: str) -> bytes:
    data = inflate(block, MAX_TEXT_LENGTH)
    if data is None:
        raise InputError(msg("A log in this file was cut off or changed."))
    check_size(len(data), MAX_TEXT_LENGTH)
    return data
