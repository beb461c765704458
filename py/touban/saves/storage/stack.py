"""A long list of JSON lines kept in chunks, so that a push costs the same at any height."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import Raw, json

from touban.errors import InputError
from touban.saves.decoding import decode
from touban.saves.storage.backend import Writes
from touban.saves.storage.records import pack, unpack
from touban.saves.storage.store import Store

LOG_CHUNK = 40

# By a sound chunk's hash, so that a file kept up to date does not inflate every log each time.
_known_sizes: dict[int, int] = {}


@lru_cache(maxsize=16)
def read_chunk(text: str) -> dict[int, Raw]:
    lines: dict[int, Raw] = decode(unpack(text), dict[int, Raw])
    return lines


def join_lines(lines: Sequence[bytes | Raw]) -> bytes:
    """The JSON array of these lines."""
    return b"[%b]" % b",".join(lines)


class Stack:
    """The height is kept in the document's head, and lines above it mean nothing."""

    def __init__(self, store: Store, prefix: str, chunk_size: int) -> None:
        self._store = store
        self._prefix = prefix
        self._size = chunk_size

    def read(self, start: int, stop: int) -> list[Raw]:
        """The lines in that range, without any that were given up or damaged."""
        return [
            line
            for number in self._numbers(start, stop)
            for place, line in self._chunk(number).items()
            if start <= place < stop
        ]

    def blocks(self, start: int, stop: int) -> tuple[list[str], int]:
        """The same lines, still packed, and their size once inflated.

        Only a chunk with others in it is packed again.
        """
        blocks, size = [], 0
        for number in self._numbers(start, stop):
            stored = self._store.get(self._key(number)) or ""
            inside = start <= number * self._size and (number + 1) * self._size <= stop
            if inside and hash(stored) in _known_sizes:
                blocks.append(stored)
                size += _known_sizes[hash(stored)]
            elif chunk := self._chunk(number):
                kept = {place: line for place, line in chunk.items() if start <= place < stop}
                data = json.encode(kept)
                blocks.append(stored if len(kept) == len(chunk) else pack(data))
                size += len(data)
                if inside:
                    _known_sizes[hash(stored)] = len(data)
        return blocks, size

    def chunks(self, start: int, stop: int) -> list[str]:
        """The chunks that hold that range, as they are stored."""
        keys = map(self._key, self._numbers(start, stop))
        return list(filter(None, map(self._store.get, keys)))

    def push(self, height: int, lines: Sequence[bytes | Raw]) -> Writes:
        if not lines:
            return {}
        top = height // self._size
        chunks = {top: {place: line for place, line in self._chunk(top).items() if place < height}}
        for place, pushed in enumerate(lines, height):
            chunks.setdefault(place // self._size, {})[place] = Raw(pushed)
        return {self._key(number): pack(json.encode(chunk)) for number, chunk in chunks.items()}

    def replace(self, height: int, lines: Sequence[bytes | Raw]) -> Writes:
        """Put these lines in the place of all that it holds."""
        return self.clear(height) | self.push(0, lines)

    def drop(self, start: int, stop: int) -> Writes:
        """Remove the chunks from the one that holds `start` up to the one that holds `stop`."""
        numbers = range(max(0, start) // self._size, stop // self._size)
        return dict.fromkeys(map(self._key, numbers))

    def clear(self, height: int) -> Writes:
        return self.drop(0, height + self._size - 1)

    def _numbers(self, start: int, stop: int) -> range:
        return range(start // self._size, -(-stop // self._size))

    def _key(self, number: int) -> str:
        return f"{self._prefix}/{number}"

    def _chunk(self, number: int) -> dict[int, Raw]:
        text = self._store.get(self._key(number))
        try:
            return {} if text is None else read_chunk(text)
        except InputError:
            self._store.set_aside(self._key(number))
            return {}
