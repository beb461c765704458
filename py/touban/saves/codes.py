"""Share codes: one document as letters and digits, to be sent by chat.

A code is `Touban`, the format, `x`, the body's length, `x`, then the body. Chat programs wrap,
quote, and turn punctuation into styles and emoji, so a code has none and the reader skips it all.
A long code travels in the numbered parts of `parts.py`.
"""

import binascii
import re
import zlib
from functools import lru_cache
from typing import Any, TypeVar
from unicodedata import normalize

from msgspec import Raw, Struct, json

from touban.errors import InputError, ProblemsError
from touban.progress import Progress, finish
from touban.saves.decoding import decode
from touban.saves.files import Saved, Version
from touban.saves.kind import Event, Kind, NewerVersionError, Value, find_kind
from touban.saves.limits import MAX_DOCUMENTS, MAX_TEXT_LENGTH, check_count, check_json, check_size
from touban.saves.parts import LABEL, Assembly, CodePart
from touban.saves.storage.records import inflate
from touban.text import Text, msg

_Thing = TypeVar("_Thing")

_FORMAT = 1
_START = re.compile(rf"Touban(\d{{1,3}})({LABEL})?x(\d{{1,8}})x")
_NOT_CODE = bytes(byte for byte in range(256) if not bytes([byte]).isalnum())
# Runs of full-width digits and letters. In UTF-8 they start with one byte, which is quick to find.
_WIDE_ONE = rb"\xef(?:\xbc[\x90-\x99\xa1-\xba]|\xbd[\x81-\x9a])"
_WIDE = re.compile(rb"%b(?:%b)*+" % (_WIDE_ONE, _WIDE_ONE))
# Base64's two signs, and the letter that escapes them.
_ESCAPES = (("Z", "Z0"), ("+", "Z1"), ("/", "Z2"))
_MOST_BROKEN = 30  # Each may inflate up to the limit before it fails.
_MOST_REMEMBERED = 100
_CHANGED = msg("The code was cut off or changed on its way. Copy all of it again.")


class _Code(Struct, frozen=True):
    length: int
    body: str

    @property
    def start(self) -> tuple[int, str]:
        return self.length, self.body[:8]

    @property
    def fault(self) -> Text:
        if missing := self.length - len(self.body):
            return msg(
                "The code is cut off: {missing} characters are missing. Copy all of it again.",
                missing=missing,
            )
        return _CHANGED

    def inflate(self, limit: int) -> bytes | None:
        return unpack_letters(self.body, limit) if len(self.body) == self.length else None


def pack_letters(data: bytes) -> str:
    """Compress bytes into letters and digits."""
    body = binascii.b2a_base64(zlib.compress(data, 9)).decode().rstrip("=\n")
    for sign, escape in _ESCAPES:
        body = body.replace(sign, escape)
    return body


def unpack_letters(body: str, limit: int) -> bytes | None:
    """Undo `pack_letters`, as far as one byte past the limit. Damage gives None."""
    for sign, escape in reversed(_ESCAPES):
        body = body.replace(escape, sign)
    return inflate(body, limit)


def write_code(kind: Kind[Value, Event], value: Value) -> str:
    body = pack_letters(json.encode((kind.id, kind.version, value)))
    return f"Touban{_FORMAT}x{len(body)}x{body}"


def write_link(page_url: str | None, code: str) -> str | None:
    """A link that imports the code. A local file has none: its path is private."""
    found = re.match(r"https?://[^?#]+", page_url or "")
    return f"{found[0]}#/data?code={code}" if found else None


def holds_code(text: str) -> bool:
    return _START.search(letters_of(text)) is not None


def find_codes(text: str) -> tuple[list[Saved], list[Text]]:
    """Every different whole code in a chat, oldest first, and a remark on any that is not whole.

    The start of a whole code gets no remark: that is how a reply quotes it.
    """
    return finish(gather_codes(text))


def gather_codes(text: str) -> Progress[tuple[list[Saved], list[Text]]]:
    """Do what `find_codes` does, with pauses."""
    found, faults = yield from _find(text)
    return found, [msg("One code is left out. {reason}", reason=fault) for fault in faults]


def read_codes(text: str) -> list[Saved]:
    """Every different code in a chat, oldest first. One that is not whole is refused."""
    found, faults = finish(_find(text))
    if faults:
        raise InputError(faults[-1])
    return found


def add_earlier_parts(text: str, earlier: str) -> tuple[str, str]:
    """Put before a text the other parts of its codes, from among those pasted `earlier`.

    Also gives the parts to remember for the next paste.
    """
    parts = [each for each in _scan(text) if isinstance(each, CodePart)]
    if not parts:
        return text, earlier
    known = [each for each in _scan(earlier) if isinstance(each, CodePart)]
    codes = {part.code for part in parts}
    others = "".join(f"{part}\n" for part in known if part.code in codes)
    kept = _latest([*known, *(part for part in parts if part.intact)])[-_MOST_REMEMBERED:]
    return others + text, "\n".join(map(str, kept))


def read_code(text: str) -> tuple[Kind[Any, Any], Any]:
    first, *others = read_codes(text)
    if others:
        raise InputError(msg("There are several share codes here. Paste one at a time."))
    return first.kind, first.value


@lru_cache(maxsize=1)  # One paste is asked several questions.
def letters_of(text: str) -> str:
    """Keep only what a code can hold, with full-width forms made plain."""
    check_size(len(text), MAX_TEXT_LENGTH)
    plain = _WIDE.sub(
        lambda run: normalize("NFKC", run[0].decode()).encode(), text.encode(errors="ignore")
    )
    return plain.translate(None, _NOT_CODE).decode()


def _scan(text: str) -> list[_Code | CodePart]:
    _, *groups = _START.split(letters_of(text), MAX_DOCUMENTS + 1)
    check_count(len(groups) // 4)
    return [_code(*groups[at : at + 4]) for at in range(0, len(groups), 4)]


def _code(version: str, label: str | None, length: str, rest: str) -> _Code | CodePart:
    if int(version) > _FORMAT:
        raise NewerVersionError
    body = rest[: int(length)]
    return CodePart.read(int(version), label, body) if label else _Code(int(length), body)


def _latest(things: list[_Thing]) -> list[_Thing]:
    """Each thing once, in the order in which they last appear."""
    return list(dict.fromkeys(reversed(things)))[::-1]


def _joined(found: list[_Code | CodePart]) -> tuple[list[_Code], list[Text]]:
    """Put a code where its last part stands, and give a fault for each that lacks parts."""
    assemblies: dict[tuple[str, int], Assembly] = {}
    order: list[_Code | Assembly] = []
    for each in found:
        if isinstance(each, _Code):
            order.append(each)
        elif assemblies.setdefault((each.code, each.count), Assembly(each.count)).add(each):
            order.append(assemblies[each.code, each.count])
    bodies = {assembly: assembly.body() for assembly in assemblies.values()}
    joined = {assembly: _Code(len(body), body) for assembly, body in bodies.items() if body}
    codes = (joined.get(each) if isinstance(each, Assembly) else each for each in order)
    faults = [assembly.fault() for assembly in bodies if assembly not in joined]
    return _latest([code for code in codes if code]), faults


def _find(text: str) -> Progress[tuple[list[Saved], list[Text]]]:
    found = _scan(text)
    if not found:
        raise InputError(msg("There is no share code here. A code starts with “Touban”."))
    codes, unfinished = _joined(found)
    whole, broken, bytes_left = {}, [], MAX_TEXT_LENGTH
    for done, code in enumerate(codes, 1):
        yield done / len(codes)
        data = code.inflate(bytes_left)
        if data is None:
            broken.append(code)
            if len(broken) > _MOST_BROKEN:
                raise InputError(code.fault)
            continue
        bytes_left -= len(data)
        check_size(MAX_TEXT_LENGTH - bytes_left, MAX_TEXT_LENGTH)
        whole[code] = _read(data)
    sent = {code.start for code in whole}
    lost = {code.start: code.fault for code in broken if code.start not in sent}
    faults = [*lost.values(), *unfinished]
    if not whole:
        raise ProblemsError(faults)
    return list(whole.values()), faults


def _read(data: bytes) -> Saved:
    check_json(data)
    kind_id, version, value = decode(data, tuple[str, Version, Raw])
    kind = find_kind(kind_id)
    return Saved(kind, kind.read_value(value, version, "value"))
