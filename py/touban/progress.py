"""Long work as a generator that pauses often, so that a page can show it and stop it."""

from collections.abc import Callable, Collection, Generator
from typing import TypeAlias, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each pause gives the share of the present stage that is done, if that is known.
Progress: TypeAlias = Generator[float | None, None, Result]

# Yield this before a long piece that cannot pause, so that the page says first that it is busy.
STARTING = 0.0


def mapped(work: Callable[[Item], Result], items: Collection[Item]) -> Progress[list[Result]]:
    """Do some work on each item, with a pause after each."""
    results = []
    for item in items:
        results.append(work(item))
        yield len(results) / len(items)
    return results
