"""Long work as a generator that pauses often, so that a page can show it and stop it."""

from collections.abc import Callable, Collection, Generator
from importlib import import_module
from typing import TypeAlias, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# Each pause gives the share of the present stage that is done, if that is known.
Progress: TypeAlias = Generator[float | None, None, Result]


def finish(work: Generator[object, None, Result]) -> Result:
    """Run work that pauses to its end, and give its result."""
    try:
        while True:
            next(work)
    except StopIteration as finished:
        result: Result = finished.value
        return result


def mapped(work: Callable[[Item], Result], items: Collection[Item]) -> Progress[list[Result]]:
    """Do some work on each item, with a pause after each."""
    results = []
    for item in items:
        results.append(work(item))
        yield len(results) / len(items)
    return results


def imported(*modules: str) -> Progress[None]:
    """Import modules in turn, where all at once would take longer than a frame may."""
    for name in modules:
        import_module(name)
        yield None
