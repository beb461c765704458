"""Numbered parts of a share code, each short enough for one chat message.

A part is `Touban1part2of3x`, checksums of the whole body and of its own piece, `x`, the piece's
length, `x`, then the piece.
"""

import re
import zlib
from collections.abc import Iterator
from itertools import chain

from msgspec import Struct

from touban.text import Text, msg, msg_n

# Discord takes 2,000 characters, and QQ more. The rest is room for a mention or a few words.
MESSAGE_LENGTH = 1_900
LABEL = r"part[1-9]\d{0,3}of[1-9]\d{0,3}x[0-9a-f]{16}"
_PIECE_LENGTH = MESSAGE_LENGTH - len("Touban1part9999of9999x0123456789abcdefx9999x")
_CODE = re.compile(r"Touban(\d{1,3})x(\d{1,8})x")
_NAMED = 10


class CodePart(Struct, frozen=True):
    """`code` is the checksum that all the parts of one code share."""

    format: int
    number: int
    count: int
    code: str
    checksum: str
    piece: str

    @classmethod
    def read(cls, format: int, label: str, piece: str) -> "CodePart":
        number, count, sums = re.split("of|x", label.removeprefix("part"))
        return cls(format, int(number), int(count), sums[:8], sums[8:], piece)

    @property
    def intact(self) -> bool:
        return self.number <= self.count and self.checksum == _checksum(self.piece, self.number)

    def __str__(self) -> str:
        label = f"part{self.number}of{self.count}x{self.code}{self.checksum}"
        return f"Touban{self.format}{label}x{len(self.piece)}x{self.piece}"


class Assembly:
    """The parts of one code, as they are found."""

    def __init__(self, count: int) -> None:
        self._count = count
        self._pieces: dict[int, str] = {}
        self._damaged: set[int] = set()

    def add(self, part: CodePart) -> bool:
        """Take a part, and say whether it is intact."""
        if intact := part.intact:
            self._pieces[part.number] = part.piece
        else:
            self._damaged.add(part.number)
        return intact

    def body(self) -> str | None:
        if len(self._pieces) < self._count:
            return None
        return "".join(piece for _, piece in sorted(self._pieces.items()))

    def fault(self) -> Text:
        """Name the parts that are still needed."""
        if damaged := self._damaged - self._pieces.keys():
            return msg(
                "Part {number} of {count} was cut off or changed. Copy all of it again.",
                number=min(damaged),
                count=self._count,
            )
        missing = [number for number in range(1, self._count + 1) if number not in self._pieces]
        return msg_n(
            "Part {numbers} of {count} is missing. Paste it too.",
            "Parts {numbers} of {count} are missing. Paste them too, in any order.",
            len(missing),
            numbers=(*missing[:_NAMED], *("…" if missing[_NAMED:] else "")),
            count=self._count,
        )


def holds_whole_code(text: str) -> bool:
    return _CODE.search(text) is not None


def chat_messages(text: str) -> list[str]:
    """Divide a text into as few messages as fit: between lines, and a long code into its parts."""
    if _length(text) <= MESSAGE_LENGTH:
        return [text]
    messages: list[str] = []
    for line in chain.from_iterable(map(_short_lines, text.split("\n"))):
        if messages and _length(messages[-1]) + _length(line) < MESSAGE_LENGTH:
            messages[-1] += f"\n{line}"
        else:
            messages.append(line)
    return [message for message in messages if message.strip()]


def _short_lines(line: str) -> Iterator[str]:
    if _length(line) <= MESSAGE_LENGTH:
        yield line
        return
    done = 0
    while start := _CODE.search(line, done):
        yield from _wrapped(line[done : start.start()])
        done = start.end() + int(start[2])
        code = line[start.start() : done]
        fits = len(code) <= MESSAGE_LENGTH
        yield from [code] if fits else _parts(int(start[1]), line[start.end() : done])
    yield from _wrapped(line[done:])


def _wrapped(words: str) -> list[str]:
    step = MESSAGE_LENGTH if _length(words) == len(words) else MESSAGE_LENGTH // 2
    return [words[at : at + step] for at in range(0, len(words), step)]


def _parts(format: int, body: str) -> Iterator[str]:
    starts, code = range(0, len(body), _PIECE_LENGTH), _checksum(body)
    for number, start in enumerate(starts, 1):
        piece = body[start : start + _PIECE_LENGTH]
        yield str(CodePart(format, number, len(starts), code, _checksum(piece, number), piece))


def _checksum(text: str, seed: int = 0) -> str:
    return f"{zlib.crc32(text.encode(), seed):08x}"


def _length(text: str) -> int:
    """The length that chat programs count, in which an emoji is two."""
    return len(text.encode("utf-16-le", "replace")) // 2
