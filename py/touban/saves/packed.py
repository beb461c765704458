"""A log on its way between a file and storage, in the compressed blocks that both keep."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from msgspec import Raw, json

from touban.errors import FieldError, InputError
from touban.progress import Progress, finish
from touban.saves.decoding import decode, encode
from touban.saves.kind import Kind
from touban.saves.limits import MAX_LOG_BYTES, MAX_TEXT_LENGTH, check_json, check_size
from touban.saves.storage.records import inflate, pack, unpack
from touban.saves.storage.stack import LOG_CHUNK
from touban.text import msg


class PackedLog(Sequence[Any]):
    """A log that is checked and up to date, so that storing it takes no time.

    It gives its events a block at a time, as all of them at once could fill a phone's memory.
    """

    def __init__(self, kind: Kind[Any, Any]) -> None:
        self.blocks: list[str] = []
        self._kind, self._length = kind, 0

    @classmethod
    def of(cls, kind: Kind[Any, Any], events: Iterable[object]) -> "PackedLog":
        """Pack events without a pause, unless they are packed already."""
        if isinstance(events, PackedLog):
            return events
        return finish(cls(kind).fill(map(encode, events)))

    def fill(
        self, lines: Iterable[bytes | Raw], version: int | None = None, root: str = "log"
    ) -> Progress["PackedLog"]:
        """Read the JSON lines that `version` of its kind wrote. `root` is their path in a file."""
        unread = iter(lines)
        while batch := list(islice(unread, LOG_CHUNK)):
            try:
                events = self._kind.read_log(batch, version)
            except FieldError:
                # To name the line by its place in the whole log.
                for place, line in enumerate(batch, self._length):
                    data = self._kind.migrated(line, version, "line")
                    decode(data, self._kind.event_type, f"{root}[{place}]")
                raise
            self.blocks.append(pack(json.encode(dict(enumerate(events, self._length)))))
            self._length += len(events)
            yield None
        return self

    def lines(self) -> Iterator[Raw]:
        return chain.from_iterable(_lines(unpack(block)) for block in self.blocks)

    def __len__(self) -> int:
        return self._length

    def __getitem__(self, place: Any) -> Any:
        return list(self)[place]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __iter__(self) -> Iterator[Any]:
        for block in self.blocks:
            yield from self._kind.read_log(_lines(unpack(block)))


def lines_in(blocks: Iterable[str]) -> Iterator[Raw]:
    """Give the lines in a file's blocks, which may hold anything."""
    for data in map(_inflate, blocks):
        check_json(data)
        yield from _lines(data)


def check_logs(logs: Iterable[Sequence[str]]) -> Progress[None]:
    """Inflating is far quicker than decoding, so this refuses too much before any is decoded."""
    size = 0
    for block in chain.from_iterable(logs):
        size += len(_inflate(block))
        check_size(size, MAX_LOG_BYTES)
        yield None


def _lines(data: bytes) -> list[Raw]:
    return list(decode(data, dict[int, Raw], "packed_log").values())


def _inflate(block: str) -> bytes:
    data = inflate(block, MAX_TEXT_LENGTH)
    if data is None:
        raise InputError(msg("A log in this file was cut off or changed."))
    check_size(len(data), MAX_TEXT_LENGTH)
    return data
