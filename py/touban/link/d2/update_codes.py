"""An update as a short code for chat: `TBsync`, the format, `x`, the body's length, `x`, the body.

It is written in groups, so that a narrow chat can wrap it. Like a share code it has only letters
and digits, and the reader skips whatever a chat puts between them.
"""

import re

from msgspec import MsgspecError, msgpack
from msgspec.structs import astuple, fields

from touban.errors import InputError
from touban.link.d2.updates import CODE_START, SheetUpdate, Standing
from touban.saves.codes import letters_of, pack_letters, unpack_letters
from touban.saves.kind import NewerVersionError
from touban.text import msg

_FORMAT = 1
_START = re.compile(CODE_START + r"(\d{1,3})x(\d{1,6})x")
_GROUP = 16
_MOST_BYTES = 500_000
_MOST_READ = 300


def write_update(update: SheetUpdate) -> str:
    """Write an update's code."""
    body = pack_letters(
        msgpack.encode((update.stamp, update.fight, list(map(_trimmed, update.standings))))
    )
    code = f"{CODE_START}{_FORMAT}x{len(body)}x{body}"
    return " ".join(code[at : at + _GROUP] for at in range(0, len(code), _GROUP))


def find_updates(chat: str) -> list[SheetUpdate]:
    """Read the whole updates among a chat's last cards, the latest first.

    A chat that has codes but no whole one is refused.
    """
    _, *groups = _START.split(letters_of(chat))
    codes = [groups[at : at + 3] for at in range(0, len(groups), 3)][-_MOST_READ:]
    updates, bytes_left = [], _MOST_BYTES
    for version, length, rest in reversed(codes):
        if int(version) > _FORMAT:
            raise NewerVersionError
        data = unpack_letters(rest[: int(length)], bytes_left) or b""
        if (bytes_left := bytes_left - len(data)) <= 0:
            break
        try:
            updates.append(msgpack.decode(data, type=SheetUpdate))
        except (MsgspecError, UnicodeError, RecursionError):
            continue
    if codes and not updates:
        raise InputError(msg("The code was cut off or changed on its way. Copy all of it again."))
    return sorted(updates, key=lambda each: -each.stamp)


def _trimmed(standing: Standing) -> tuple[object, ...]:
    """List a part's values, without the defaults at its end."""
    values = astuple(standing)
    pairs = enumerate(zip(values, fields(Standing), strict=True))
    return values[: 1 + max(place for place, (value, field) in pairs if value != field.default)]
