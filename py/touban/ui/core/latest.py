"""A cache of one result, for work that each redraw would otherwise repeat."""

from collections.abc import Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Latest(Generic[T]):
    """Unlike `lru_cache` it compares its inputs, as hashing a whole game would cost more."""

    def __init__(self) -> None:
        self._held: tuple[object, T] | None = None

    def of(self, inputs: object, work: Callable[[], T]) -> T:
        """Give what `work` gave for equal `inputs` last time, or else do it."""
        if self._held is None or self._held[0] != inputs:
            self._held = inputs, work()
        return self._held[1]
