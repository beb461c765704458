"""A long list of JSON lines kept in chunks, so that a push costs the same at any height."""

from collections.abc import Iterable, Iterator, Sequence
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


class Stack:
    """The height is kept in the document's head, and lines above it mean nothing."""

    def __init__(self, store: Store, prefix: str, chunk_size: int) -> None:
        self._store = store
        self._prefix = prefix
        self._size = chunk_size

    def read(self, start: int, stop: int) -> Iterator[Raw]:
        """The lines now in that range, without any that were damaged, a chunk at a time."""
        return (
            line
            for number, stored in self._stored(start, stop)
            for place, line in self._lines(number, stored).items()
            if start <= place < stop
        )

    def blocks(self, start: int, stop: int) -> Iterator[tuple[str, int]]:
        """The same lines, still packed: each block with its size once inflated.

        Only a chunk with others in it is packed again.
        """
        return self._blocks(self._stored(start, stop), start, stop)

    def _blocks(
        self, chunks: list[tuple[int, str]], start: int, stop: int
    ) -> Iterator[tuple[str, int]]:
        for number, stored in chunks:
            inside = start <= number * self._size and (number + 1) * self._size <= stop
            if inside and hash(stored) in _known_sizes:
                yield stored, _known_sizes[hash(stored)]
            elif chunk := self._lines(number, stored):
                kept = {place: line for place, line in chunk.items() if start <= place < stop}
                data = json.encode(kept)
                if inside:
                    _known_sizes[hash(stored)] = len(data)
                yield stored if len(kept) == len(chunk) else pack(data), len(data)

    def chunks(self, start: int, stop: int) -> list[str]:
        """The chunks that hold that range, as they are stored."""
        return [stored for _, stored in self._stored(start, stop)]

    def push(self, height: int, lines: Sequence[bytes | Raw]) -> Writes:
        if not lines:
            return {}
        top = height // self._size
        below = self._lines(top, self._store.get(self._key(top)))
        chunks = {top: {place: line for place, line in below.items() if place < height}}
        for place, pushed in enumerate(lines, height):
            chunks.setdefault(place // self._size, {})[place] = Raw(pushed)
        return {self._key(number): pack(json.encode(chunk)) for number, chunk in chunks.items()}

    def replace(self, height: int, chunks: Iterable[str]) -> Writes:
        """Put these packed chunks in the place of all that it holds."""
        return self.clear(height) | {self._key(at): chunk for at, chunk in enumerate(chunks)}

    def drop(self, start: int, stop: int) -> Writes:
        """Remove the chunks from the one that holds `start` up to the one that holds `stop`."""
        numbers = range(max(0, start) // self._size, stop // self._size)
        return dict.fromkeys(map(self._key, numbers))

    def clear(self, height: int) -> Writes:
        return self.drop(0, height + self._size - 1)

    def _stored(self, start: int, stop: int) -> list[tuple[int, str]]:
        numbers = range(start // self._size, -(-stop // self._size))
        return [(each, text) for each in numbers if (text := self._store.get(self._key(each)))]

    def _key(self, number: int) -> str:
        return f"{self._prefix}/{number}"

    def _lines(self, number: int, stored: str | None) -> dict[int, Raw]:
        try:
            return read_chunk(stored) if stored else {}
        except InputError:
            if self._store.get(self._key(number)) == stored:
                self._store.set_aside(self._key(number))
            return {}
