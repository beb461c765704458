"""Work that pauses often, so that a page can take input in between."""

from collections.abc import Generator
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Steps: TypeAlias = Generator[None, None, T]


def finish(steps: Generator[object, None, T]) -> T:
    """Run sliced work to its end and return its result."""
    try:
        while True:
            next(steps)
    except StopIteration as finished:
        result: T = finished.value
        return result
