"""The running page: its address, its screen, and what it has to tell the user."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Literal

from msgspec import Struct

from touban.dice.sources import LocalDice
from touban.errors import FieldError, ToubanError
from touban.saves.library import Library
from touban.text import Language, Text, Translator, msg, translator
from touban.ui.core.address import Address
from touban.ui.core.frame import Frame
from touban.ui.core.host import Host
from touban.ui.core.languages import NAMES, match_language
from touban.ui.core.routes import open_screen
from touban.ui.core.screen import Screen
from touban.ui.forms.form import Form


class Notice(Struct, frozen=True):
    """A message shown until the next action, perhaps with one button."""

    text: Text
    tone: Literal["status", "alert"] = "status"
    button: Text | None = None
    action: str = ""
    value: str = ""


class App:
    def __init__(self, library: Library, host: Host, browser_languages: Iterable[str] = ()) -> None:
        self.library = library
        self.host = host
        self.dice = LocalDice()
        self.frame = Frame(self)
        self.address = Address()
        self.screen: Screen | None = None
        self.obstacle: Text | None = None
        self.notice: Notice | None = None
        self.job: Iterator[object] | None = None
        self.actions = 0
        chosen = library.preference("language") or ""
        self.language: Language = match_language([chosen, *browser_languages]) or "en"

    @property
    def translate(self) -> Translator:
        return translator(self.language)

    def visit(self, fragment: str) -> None:
        """Show an address that the user went to."""
        address = Address.parse(fragment)
        if address.path != self.address.path:
            self.screen = self.job = None
            self.frame.forget_screen()
        self.address, self.obstacle, self.notice = address, None, None
        try:
            if "lang" in address.query:
                self.language = _language_of(address.query["lang"])
            self.screen = self.screen or open_screen(self, address.path)
        except Exception as error:
            self.obstacle = explain(error)

    def go(self, address: Address | str) -> None:
        self.host.show_address(str(address), replace=False)
        self.visit(str(address))

    def set_query(self, **values: str | None) -> None:
        """Keep the address in step with the screen, without adding to the browser's history."""
        self.address = self.address.changed(**values)
        self.host.show_address(str(self.address), replace=True)

    def act(self, action: str, form: Form) -> bool:
        """Run an action, and say whether it was taken. `frame.…` actions work on any screen."""
        self.notice = None
        self.actions += 1
        with self.guarded():
            changes = self.library.unexported
            name, _, rest = action.partition(".")
            if name == "frame":
                self.frame.act(rest, form)
            elif self.screen:
                self.screen.act(action, form)
            if (failure := self.library.store.failure) and self.library.unexported > changes:
                # The banner that says so is at the top of the page, which may be out of sight.
                button = msg("Save everything to a file")
                self.notice = Notice(failure, "alert", button, "frame.save_everything")
            return True
        return False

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


def _language_of(tag: str) -> Language:
    language = match_language([tag])
    if language is None:
        raise FieldError("lang", msg("use one of {choices}", choices=tuple(NAMES)))
    return language
