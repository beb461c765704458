"""The values that come with an action."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct

from touban.errors import FieldError
from touban.text import Text, msg
from touban.typed import excerpt, fold, read_int

Option = TypeVar("Option", bound=str)

LONGEST_SHOWN = 40_000  # A browser takes seconds to lay out a far longer text in a box.


class Upload(Struct, frozen=True):
    name: str
    content: bytes


class Form:
    """A control's `data-*` values, its own `value`, and the fields of the form around it."""

    def __init__(
        self, pairs: Iterable[tuple[str, str]] = (), uploads: Iterable[Upload] = ()
    ) -> None:
        self.uploads = list(uploads)
        self._values: dict[str, list[str]] = {}
        for name, value in pairs:
            self._values.setdefault(name, []).append(value)

    def __contains__(self, name: str) -> bool:
        return name in self._values

    def all(self, name: str) -> list[str]:
        return self._values.get(name, [])

    def text(self, name: str = "value") -> str:
        return self._values.get(name, [""])[0]

    def flag(self, name: str = "value") -> bool:
        return bool(self.text(name))

    def whole(self, name: str, label: Text | str, low: int, high: int) -> int:
        return read_int(self.text(name), label, low, high)

    def choice(self, name: str, label: Text | str, options: Iterable[Option]) -> Option:
        typed = self.text(name)
        matches = [option for option in options if fold(option) == fold(typed)]
        if not matches:
            raise FieldError(label, msg("“{value}” is not a choice here", value=excerpt(typed)))
        return next((option for option in matches if option == typed), matches[0])
