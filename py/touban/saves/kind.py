"""What saves must know about one sort of document."""

from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any, Generic, Literal, TypeVar

from msgspec import Raw, Struct, json

from touban.errors import InputError
from touban.saves.decoding import decode
from touban.text import Text, msg
from touban.typed import excerpt

Value = TypeVar("Value")
Event = TypeVar("Event")

# Named here so that lists can be shown without importing a game.
KIND_NAMES = {
    "d2_character": msg("d2 character"),
    "d2_encounter": msg("d2 fight"),
    "d2_party": msg("d2 party"),
    "d2_settings": msg("d2 table settings"),
    "kq_character": msg("KQ character"),
    "kq_game": msg("KQ game"),
}


class NewerVersionError(InputError):
    def __init__(self) -> None:
        super().__init__(
            msg("This was saved by a newer Touban. Get the newest copy and open it there.")
        )


class Migration(Struct, frozen=True):
    """What changes the plain JSON of a value, and of a log line, in place to the next version's."""

    value: Callable[[Any], None]
    line: Callable[[Any], None]


class _Holder(Struct, frozen=True):
    version: int = 2  # The first release that had such records did not stamp them.


class Kind(Struct, Generic[Value, Event], frozen=True, eq=False):
    """A document's types, and how to name, check and upgrade it.

    `check` raises a `ToubanError` for what types cannot say, such as a dangling id.
    `migrations[n]` starts from version n + 1.
    `sole_id` is set where a library holds only one document of the kind.
    `merge` gives what a saved value becomes when a share code replaces it, or refuses that.
    """

    id: str
    value_type: type[Value]
    event_type: Any
    title: Callable[[Value], str]
    check: Callable[[Value], object] | None = None
    migrations: tuple[Migration, ...] = ()
    sole_id: str = ""
    merge: Callable[[Value, Value], Value] = lambda _saved, sent: sent

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    def read_value(self, data: bytes | Raw, version: int | None = None, root: str = "") -> Value:
        """Read a value as `version` wrote it. `root` is its path within a file."""
        return self.checked(decode(self.migrated(data, version, "value"), self.value_type, root))

    def checked(self, value: Value) -> Value:
        if self.check:
            self.check(value)
        return value

    def read_log(self, lines: Iterable[bytes | Raw], version: int | None = None) -> list[Event]:
        if version not in (None, self.version):
            lines = (self.migrated(line, version, "line") for line in lines)
        events: list[Event] = decode(b"[%b]" % b",".join(lines), self.log_type, "log")
        return events

    def read_holder(self, data: bytes | Raw, shape: Any, *path: str) -> Any:
        """Read a record that has values of this kind at `path`, and their `version` at its top.

        The path leads through every row of a list.
        """
        holder = decode(data, _Holder | None)
        if holder and holder.version < self.version:
            found = [plain := decode(data, Any)]
            for name in path:
                inner = [each[name] for each in found if each.get(name)]
                found = [e for each in inner for e in (each if isinstance(each, list) else [each])]
            for value in found:
                self.migrate(value, holder.version, "value")
            data = json.encode(plain | {"version": self.version})
        return decode(data, shape)

    def migrated(
        self, data: bytes | Raw, version: int | None, part: Literal["value", "line"]
    ) -> bytes | Raw:
        """Bring the JSON of a value or log line up to date from any version so far."""
        if version is None or version == self.version:
            return data
        self.migrate(plain := decode(data, Any), version, part)
        return json.encode(plain)

    def migrate(self, plain: Any, version: int, part: Literal["value", "line"]) -> None:
        if version > self.version:
            raise NewerVersionError
        for migration in self.migrations[version - 1 :]:
            getattr(migration, part)(plain)

    @property
    def log_type(self) -> Any:
        return list[self.event_type]  # type: ignore[name-defined]


def find_kind(kind_id: str) -> Kind[Any, Any]:
    """Import a kind, and with it its game."""
    if kind_id not in KIND_NAMES:
        raise InputError(
            msg("“{kind}” is not a kind of save that this Touban knows.", kind=excerpt(kind_id))
        )
    kind: Kind[Any, Any] = import_module(f"touban.saves.kinds.{kind_id}").KIND
    return kind


def name_of(kind_id: str, title: str) -> Text | str:
    """What to call a document, which may have no title."""
    return title or KIND_NAMES.get(kind_id, kind_id)
