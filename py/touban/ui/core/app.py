"""What a screen may use of the running page: saves, dice, the address and notices."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

from touban.dice.sources import LocalDice
from touban.errors import ToubanError
from touban.saves.library import Library
from touban.text import Language, Text, Translator, msg, translator
from touban.ui.core.address import Address
from touban.ui.core.frame import Frame
from touban.ui.core.host import Host
from touban.ui.core.languages import match_language


class Notice(Struct, frozen=True):
    """A message shown until the next action, perhaps with one button."""

    text: Text
    tone: Literal["status", "alert"] = "status"
    button: Text | None = None
    action: str = ""
    value: str = ""


class App(ABC):
    def __init__(self, library: Library, host: Host, browser_languages: Iterable[str] = ()) -> None:
        self.library = library
        self.host = host
        self.dice = LocalDice()
        chosen = library.preference("language") or ""
        self.frame = Frame(library, match_language([chosen, *browser_languages]) or "en")
        self.address = Address()
        self.notice: Notice | None = None
        self.job: Iterator[object] | None = None

    @property
    def language(self) -> Language:
        return self.frame.language

    @property
    def translate(self) -> Translator:
        return translator(self.language)

    @abstractmethod
    def visit(self, fragment: str) -> None:
        """Show an address that the user went to."""

    def go(self, address: Address | str) -> None:
        self.host.show_address(str(address), replace=False)
        self.visit(str(address))

    def set_query(self, **values: str | None) -> None:
        """Keep the address in step with the screen, without adding to the browser's history."""
        self.address = self.address.changed(**values)
        self.host.show_address(str(self.address), replace=True)

    def work(self) -> None:
        """Do one slice of the long job that a screen left in `job`."""
        job, self.job = self.job, None
        with self.guarded():
            for _ in job or ():
                self.job = job
                break

    def tell(
        self, text: Text, button: Text | None = None, action: str = "", value: str = ""
    ) -> None:
        self.notice = Notice(text, "status", button, action, value)

    def copy(self, text: str) -> None:
        self.host.copy(text)
        self.tell(msg("Copied."))

    @contextmanager
    def guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            self.notice = Notice(explain(error), "alert")


def explain(error: Exception) -> Text:
    """A refusal's reason; a bug is also reported, with its traceback, to the console."""
    if isinstance(error, ToubanError):
        return error.reason
    sys.excepthook(type(error), error, error.__traceback__)
    return msg(
        "Touban hit a fault of its own, and changed nothing: {detail}",
        detail=f"{type(error).__name__}: {error}",
    )
