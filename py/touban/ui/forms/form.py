"""The values that come with an action."""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

from msgspec import Struct

from touban.errors import FieldError
from touban.text import Text, msg
from touban.typed import excerpt, fold, read_int, read_number

Option = TypeVar("Option", bound=str)

LONGEST_SHOWN = 40_000  # A browser takes seconds to lay out a far longer text in a box.
_LARGEST_CHANGE = 1_000_000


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

    def whole(
        self, name: str, label: Text | str, low: int, high: int, blank: int | None = None
    ) -> int:
        if blank is not None and not self.text(name).strip():
            return blank
        return read_int(self.text(name), label, low, high)

    def signed(self, name: str = "value") -> bool:
        return fold(self.text(name)).startswith(("+", "-"))

    def adjusted(self, name: str, label: Text | str, current: int, high: int) -> int:
        """Read a new amount or, if it has a sign, a change that stops at 0 and at `high`."""
        if not self.signed(name):
            return self.whole(name, label, 0, high)
        change = self.whole(name, label, -_LARGEST_CHANGE, _LARGEST_CHANGE)
        return max(0, min(current + change, high))

    def number(
        self, name: str, label: Text | str, low: int | Fraction, high: int | Fraction
    ) -> Fraction:
        return read_number(self.text(name), label, low, high)

    def choice(self, name: str, label: Text | str, options: Iterable[Option]) -> Option:
        typed = self.text(name)
        matches = [option for option in options if fold(option) == fold(typed)]
        if not matches:
            raise FieldError(label, msg("“{value}” is not a choice here", value=excerpt(typed)))
        return next((option for option in matches if option == typed), matches[0])
