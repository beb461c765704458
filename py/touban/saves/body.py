"""A save's value with its JSON. A large one is kept a row at a time, such as an area or a
combatant, so that reading it can pause and changing it costs only the rows that changed.
"""

import zlib
from collections.abc import Callable, Container
from functools import cache, partial, reduce
from typing import Any, Generic, get_args, get_type_hints

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from touban.progress import Progress, finish, mapped
from touban.saves.decoding import convert, decode, encode
from touban.saves.kind import Kind, Value
from touban.saves.limits import check_save, count_values
from touban.saves.storage.patches import CUT, Patch, apply_patch, make_patch
from touban.saves.storage.records import join_stretches, pack, pack_stretch

LARGE = 1_000_000  # Bytes. Below it, working on the whole is quick and compresses better.


class _Row(Struct, frozen=True):
    """`block` is a row's JSON without its last brace. The rest is what storing it takes."""

    value: Any
    block: bytes
    packed: str
    pieces: int
    values: int

    @classmethod
    def read(cls, data: bytes, shape: Any, path: str) -> "_Row":
        value, block = decode(data, shape, path), data[:-1]
        return cls(
            value, block, pack_stretch(block + CUT), block.count(CUT) + 1, count_values(data) + 1
        )


_Lists = dict[str, list[_Row]]


class Body(Generic[Value]):
    """Its JSON is its blocks, joined by `CUT`. The stored form does not show where they met."""

    def __init__(
        self, kind: Kind[Value, Any], value: Value, blocks: list[bytes], lists: _Lists | None = None
    ) -> None:
        self.kind, self.value = kind, value
        self.size = sum(map(len, blocks)) + len(CUT) * (len(blocks) - 1)
        self._blocks, self._lists = blocks, lists or {}
        self._rows = {row.block: row for rows in self._lists.values() for row in rows}
        self.checksum = self._summed(zlib.crc32)

    @classmethod
    def of(cls, kind: Kind[Value, Any], value: "Value | Body[Value]") -> "Body[Value]":
        """Give a value as it will be opened, or refuse it. A body has been checked already."""
        if isinstance(value, Body):
            return value
        data = encode(value)
        check_save(len(data), count_values(data))
        return finish(cls.read(kind, data))

    @classmethod
    def read(
        cls,
        kind: Kind[Value, Any],
        data: bytes | Raw,
        version: int | None = None,
        root: str = "",
        like: "Body[Value] | None" = None,
    ) -> Progress["Body[Value]"]:
        """Do what `Kind.read_value` does, with pauses. Rows that `like` has too are shared."""
        current = version in (None, kind.version)
        if len(data) <= LARGE:
            value = kind.read_value(data, version, root)
            return cls(kind, value, [bytes(data) if current else encode(value)])
        shapes = _row_types(kind)
        fields: dict[str, Any] = {}
        yield None
        for name, raw in decode(data, dict[str, Raw], root).items():
            yield None
            listed = name in shapes and decode(raw, list[Raw], f"{root}.{name}")
            fields[name] = listed or raw
        if not current:
            plain = yield from _each(partial(decode, shape=Any), fields, shapes)
            kind.migrate(plain, version or 1, "value")
            fields = yield from _each(lambda part: Raw(encode(part)), plain, shapes)
        lists: _Lists = {}
        for name in (each for each in fields if isinstance(fields[each], list)):
            known = {row.block: row for row in like._lists.get(name, ())} if like else {}
            lists[name] = []
            for place, raw in enumerate(fields[name]):
                row, path = json.format(raw, indent=-1), f"{root}.{name}[{place}]"
                lists[name].append(known.get(row[:-1]) or _Row.read(row, shapes[name], path))
                yield place / len(fields[name])
        value = _checked(kind, fields, lists, root)
        yield None
        return cls(kind, value, _blocks(fields, lists), lists)

    @property
    def large(self) -> bool:
        return self.size > LARGE

    @property
    def data(self) -> bytes:
        return CUT.join(self._blocks)

    def packed(self) -> str:
        """Give the JSON as `pack` would."""
        *inner, last = self._blocks
        if not inner:
            return pack(last)
        rows = self._rows
        parts = [rows[each].packed if each in rows else pack_stretch(each + CUT) for each in inner]
        return join_stretches([*parts, pack_stretch(last)], self._summed(zlib.adler32))

    def changed(self, value: Value) -> "Body[Value]":
        """Give the body of a later value, or refuse now what could not be opened later."""
        if self.large:
            body = self._changed_rows(value)
        else:
            body = Body(self.kind, value, [encode(value)])
            self.kind.read_value(body.data)
        if body.size > self.size:  # A file may have brought more than the limit.
            rows = body._rows
            counts = (rows[e].values if e in rows else count_values(e) for e in body._blocks)
            check_save(body.size, sum(counts))
        return body

    def patch_to(self, other: "Body[Value]") -> Patch:
        """Make the patch that turns this one's JSON into the other's."""
        shared = self._rows.keys() & self._blocks & set(other._blocks)
        return make_patch(
            self._blocks, other._blocks, {block: self._rows[block].pieces for block in shared}
        )

    def patched(self, patch: Patch) -> bytes:
        widths = {block: row.pieces for block, row in self._rows.items()}
        return apply_patch(self._blocks, patch, widths)

    def holds_same(self, other: "Body[Value]") -> bool:
        return self.checksum == other.checksum and self.data == other.data

    def _changed_rows(self, value: Any) -> "Body[Value]":
        shapes = _row_types(self.kind)
        starts = {name: rows[:1] for name in shapes if (rows := getattr(value, name))}
        fields = decode(encode(replace(value, **starts)), dict[str, Raw])
        lists: _Lists = {}
        for name in filter(starts.__contains__, fields):
            known = {id(row.value): row for row in self._lists.get(name, ())}
            lists[name] = [
                known.get(id(row))
                or replace(_Row.read(encode(row), shapes[name], f"{name}[{place}]"), value=row)
                for place, row in enumerate(getattr(value, name))
            ]
        _checked(self.kind, fields, lists)
        return Body(self.kind, value, _blocks(fields, lists), lists)

    def _summed(self, add: Callable[..., int]) -> int:
        first, *others = self._blocks
        return reduce(lambda total, block: add(block, add(CUT, total)), others, add(first))


@cache
def _row_types(kind: Kind[Any, Any]) -> dict[str, Any]:
    """Give the type of the rows in each field that is a list of JSON objects."""
    hints = get_type_hints(kind.value_type).items()
    rows = {name: get_args(hint)[0] for name, hint in hints if get_args(hint)[1:] == (...,)}
    configs = {name: getattr(row, "__struct_config__", None) for name, row in rows.items()}
    return {
        name: rows[name] for name, config in configs.items() if config and not config.array_like
    }


def _each(
    work: Callable[[Any], Any], fields: dict[str, Any], names: Container[str]
) -> Progress[dict[str, Any]]:
    """Work on each row of the lists that are named, and on the other fields whole."""
    done = {}
    for name, part in fields.items():
        listed = part and isinstance(part, list) and name in names
        done[name] = (yield from mapped(work, part)) if listed else work(part)
    return done


def _checked(
    kind: Kind[Value, Any], fields: dict[str, Any], lists: _Lists, root: str = ""
) -> Value:
    """Put a value together from the JSON of its fields, and the rows that stand for some."""
    plain = {
        name: [row.value for row in lists[name]] if name in lists else decode(raw, Any)
        for name, raw in fields.items()
    }
    return kind.checked(convert(plain, kind.value_type, root))


def _blocks(fields: dict[str, Any], lists: _Lists) -> list[bytes]:
    """Make a block of each row. A list's first and last take in what is before and after it."""
    compact = {
        name: Raw(b"[\0]" if name in lists else json.format(raw, indent=-1))
        for name, raw in fields.items()
    }
    start, *gaps = encode(compact).split(b"\0")  # No JSON holds that byte.
    blocks = [start]
    for (first, *others), gap in zip(lists.values(), gaps, strict=True):
        blocks[-1] += first.block
        blocks += (row.block for row in others)
        blocks[-1] += b"}" + gap
    return blocks
