"""Long work that the user asked for, which the page names, measures and offers to stop."""

from time import perf_counter

from touban.progress import Progress
from touban.saves.library import Library
from touban.text import Text

# Work that ends within its first slice is never shown. With a redraw, a slice answers in 50 ms.
_SLICE_SECONDS = 0.03
_REDRAW_SECONDS = 0.3


class Task:
    """A job that does a slice of its steps at a time. What a slice saves is stored as one."""

    def __init__(self, what: Text, steps: Progress[object], library: Library) -> None:
        self.what = what
        self.share: float | None = None
        self._steps, self._library = steps, library
        self._drawn = perf_counter()

    def advance(self) -> bool:
        """Do one slice, and say whether any work is left."""
        deadline = perf_counter() + _SLICE_SECONDS
        with self._library.transaction():
            for share in self._steps:
                self.share = share
                if perf_counter() > deadline:
                    return True
        return False

    def __iter__(self) -> "Task":
        return self

    def __next__(self) -> bool:
        if not self.advance():
            raise StopIteration
        due = perf_counter() > self._drawn + _REDRAW_SECONDS
        if due:
            self._drawn = perf_counter()
        return due
