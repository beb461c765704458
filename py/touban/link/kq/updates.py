"""The GM's update of one player's sheet: whole, or only the parts that differ from the last one.

A patch carries a checksum of the view that it must lead to. So it is never applied to the wrong
sheet or the wrong past, whatever was skipped, repeated or undone on the way.
"""

import re
import zlib
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct, json
from msgspec.structs import astuple, fields, replace

from touban.errors import InputError, RuleError, ToubanError
from touban.kq.effects import Name
from touban.kq.game.state import SentSheet
from touban.kq.sheet import Sheet, facts
from touban.kq.solo.updating import is_from_gm, last_given, require_later, require_own
from touban.saves.codes import (
    find_codes,
    holds_code,
    letters_of,
    pack_letters,
    unpack_letters,
    write_code,
)
from touban.saves.decoding import decode
from touban.saves.kind import KIND_NAMES
from touban.saves.kinds.kq_character import KIND
from touban.saves.limits import check_count, check_json
from touban.saves.parts import MESSAGE_LENGTH
from touban.text import msg

_PATCH = "ToubanK"
_PATCH_START = re.compile(rf"{_PATCH}(\d{{1,4}})x")
_MOST_PATCH_BYTES = 200_000
_OF_CHARACTER = "."
_PLACING = ("x", "y", "exits", "unexplored")


class SheetPatch(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """The parts of a view that changed. A field that is None is at its default."""

    serial: Annotated[int, Meta(ge=1, le=10**9)]
    name: Name
    checksum: int
    parts: dict[str, Any]


GmUpdate: TypeAlias = Sheet | SheetPatch


def make_update(view: Sheet, last: SentSheet | None, serial: int) -> tuple[GmUpdate, SentSheet]:
    """Make the shortest update from the `last` one to a player's view, and the record of it.

    `serial` must be higher than any that the player was sent, even in a step since undone.
    """
    parts = _parts(view)
    checksums = {key: _checksum((key, value)).to_bytes(4) for key, value in parts.items()}
    sent = SentSheet(serial, b"".join(checksums.values()))
    whole = replace(view, serial=serial)
    if last is None:
        return whole, sent
    had = {last.checksums[at : at + 4] for at in range(0, len(last.checksums), 4)}
    changed = {key: parts[key] for key in parts if checksums[key] not in had}
    patch = SheetPatch(serial, view.character.name, _checksum(_plain(view)), changed)
    # Only a whole sheet's code can be sent in parts.
    fits = len(write_update(patch)) <= MESSAGE_LENGTH
    return patch if fits and len(json.encode(patch)) <= _MOST_PATCH_BYTES else whole, sent


def apply_update(sheet: Sheet, update: GmUpdate) -> Sheet | None:
    """Give the view that an update brings a sheet to, or None if it is the last that it took.

    Any other that does not follow on from the sheet is refused with the reason.
    """
    known = last_given(sheet)
    view = _patched(sheet, update) if isinstance(update, SheetPatch) else facts(update)
    if isinstance(update, Sheet):
        require_own(sheet, update)
    elif view is None and update.name != known.character.name:
        raise RuleError(
            msg(
                "This update is for {other}, and this sheet is {name}. Ask the GM for your own.",
                other=update.name,
                name=known.character.name,
            )
        )
    if update.serial and update.serial == sheet.serial and view == known:
        return None
    require_later(sheet, update.serial, view)
    if view is None:
        raise RuleError(
            msg(
                "This update follows one that your sheet has not had. Paste the report before it "
                "first, or ask the GM for the whole sheet (“Copy the sheet code”)."
            )
        )
    return replace(view, serial=update.serial or sheet.serial)


def addressee(update: GmUpdate) -> str | None:
    """Name the player to whom an update was sent. A code that a player wrote has none."""
    if isinstance(update, SheetPatch):
        return update.name
    return update.character.name if is_from_gm(update) else None


def write_update(update: GmUpdate) -> str:
    """Write an update as a code for chat."""
    if isinstance(update, Sheet):
        return write_code(KIND, update)
    body = pack_letters(json.encode(update))
    return f"{_PATCH}{len(body)}x{body}"


def holds_patch(text: str) -> bool:
    """Tell whether a text holds the code of a patch."""
    return _PATCH_START.search(letters_of(text)) is not None


def read_updates(text: str) -> list[GmUpdate]:
    """Read every update in a chat, in the order in which they were made."""
    _, *groups = _PATCH_START.split(letters_of(text))
    check_count(len(groups) // 2)
    bodies = (rest[: int(length)] for length, rest in zip(groups[::2], groups[1::2], strict=True))
    packed = [unpack_letters(body, _MOST_PATCH_BYTES) for body in dict.fromkeys(bodies)]
    updates: list[GmUpdate] = [_read_patch(data) for data in packed if data]
    saved = find_codes(text)[0] if holds_code(text) else []
    updates += (each.value for each in saved if isinstance(each.value, Sheet))
    if packed and not updates:
        raise InputError(msg("The code was cut off or changed on its way. Copy all of it again."))
    if saved and not updates:
        kind = KIND_NAMES[saved[0].kind.id]
        raise InputError(msg("This code is not a KQ character. It holds: {kind}.", kind=kind))
    return sorted(updates, key=lambda update: update.serial)


def _read_patch(data: bytes) -> SheetPatch:
    check_json(data)
    patch: SheetPatch = decode(data, SheetPatch)
    return patch


def _checksum(value: object) -> int:
    return zlib.crc32(json.encode(value))


def _plain(value: Any) -> Any:
    """Give plain data that is the same for equal values, which their JSON is not.

    msgspec leaves a field out only if it is the very object that is its default.
    """
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if not isinstance(value, Struct):
        return value
    pairs = zip(_defaults(type(value)), astuple(value), strict=True)
    return {name: _plain(each) for (name, default), each in pairs if each != default}


@cache
def _defaults(kind: type[Struct]) -> list[tuple[str, object]]:
    return [(field.name, field.default) for field in fields(kind)]


def _fields(value: Struct, prefix: str = "") -> dict[str, Any]:
    """Give every field as plain data, with None for one at its default."""
    plain = _plain(value)
    return {prefix + name: plain.get(name) for name in value.__struct_fields__}


def _parts(view: Sheet) -> dict[str, Any]:
    """Cut a view into the parts that change separately: fields, items, and two for each area."""
    parts = _fields(view) | _fields(view.character, _OF_CHARACTER)
    del parts["character"]
    parts |= {f"i{item.id}": _plain(item) for item in view.character.items}
    parts[".items"] = [item.id for item in view.character.items]
    for at, area in enumerate(view.areas):
        plain = _plain(area)
        parts[f"p{at}"] = [plain.pop(name, 0) for name in _PLACING]
        parts[f"a{at}"] = plain
    return parts | {"areas": len(view.areas)}


def _joined(parts: dict[str, Any]) -> Sheet:
    """Put the parts of a view together again."""

    def present(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
        return {name: value for name, value in pairs if value is not None}

    character = present((key[1:], parts[key]) for key in parts if key.startswith(_OF_CHARACTER))
    character["items"] = [parts[f"i{each}"] for each in parts[".items"]]
    areas = [
        parts[f"a{at}"] | {k: v for k, v in zip(_PLACING, parts[f"p{at}"], strict=True) if v}
        for at in range(parts["areas"])
    ]
    plain = present((key, parts.get(key)) for key in Sheet.__struct_fields__)
    return facts(KIND.read_value(json.encode(plain | {"character": character, "areas": areas})))


def _patched(sheet: Sheet, patch: SheetPatch) -> Sheet | None:
    """Find a view among those that the sheet was given from which a patch leads where it should."""
    for base in (*sheet.given, facts(sheet)):
        # On the wrong base, parts are missing or do not fit together.
        with suppress(KeyError, TypeError, ValueError, ToubanError):
            view = _joined(_parts(base) | patch.parts)
            if _checksum(_plain(view)) == patch.checksum:
                return view
    return None
