"""What a screen may use of the running page: saves, dice, the address and notices."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Literal, Protocol

from msgspec import Struct

from touban.dice.sources import LocalDice
from touban.errors import ToubanError
from touban.link.live.wire import Listener
from touban.progress import Progress, finish
from touban.saves.library import Library
from touban.saves.parts import chat_messages, holds_whole_code
from touban.text import Language, Text, Translator, match_language, msg, translator
from touban.ui.core.address import Address
from touban.ui.core.frame import Frame
from touban.ui.core.host import Host
from touban.ui.core.task import Task

if TYPE_CHECKING:
    from touban.link.tabletop.abilities import Tabletop
    from touban.link.tabletop.messages import Failure, Presence

_COPIED = msg("Copied.")
_PARTS = "pasted-parts"
_SHORT_PASTE, _FEW_LINES = 20_000, 50


class Notice(Struct, frozen=True):
    """A message shown until the next action, perhaps with one button."""

    text: Text
    tone: Literal["status", "alert"] = "status"
    button: Text | None = None
    action: str = ""
    value: str = ""


class Attendance(Protocol):
    """The open screen's part in a live room."""

    @property
    def live(self) -> bool: ...

    def drawn(self) -> None: ...


class LinkedTabletop(Protocol):
    """What a screen may use of the link to Roll20 or Foundry."""

    abilities: "Tabletop"
    presence: "Presence | None"

    def explain(self, failure: "Failure") -> Text: ...

    def send(self, macro: str, news: Text | str | None = None) -> None: ...


class Outgoing(Struct):
    """A long text on its way to chat, a message at a time. `copied` is the place of the latest."""

    whole: str
    messages: list[str]
    notice: Text | None
    copied: int = 0

    @property
    def done(self) -> bool:
        return self.copied + 1 == len(self.messages)


class App(ABC):
    def __init__(self, library: Library, host: Host, browser_languages: Iterable[str] = ()) -> None:
        self.library = library
        self.host = host
        self.dice = LocalDice()
        self.frame = Frame(library, host, match_language(browser_languages) or "en")
        self.address = Address()
        self.notice: Notice | None = None
        self.told = 0  # Each notice is a new element, as the last may have faded.
        self.outgoing: Outgoing | None = None
        self.jobs: dict[Hashable, Iterator[bool | None]] = {}
        self.spent_frame = False  # An action did so much that its drawing needs the next frame.
        self.attendance: Attendance | None = None
        self.tabletop: LinkedTabletop | None = None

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

    def connect(self, relay: str, listener: Listener, attendance: Attendance) -> None:
        """Connect to a room's relay, for as long as this screen is open."""
        self.disconnect()
        self.attendance = attendance
        self.host.connect(relay, listener)

    def disconnect(self) -> None:
        if self.attendance:
            self.attendance = None
            self.host.disconnect()

    def with_pictures(self, ids: Iterable[str], then: Callable[[], object]) -> None:
        """Go on once the disk has given these pictures, which may be at once."""

        def go_on() -> None:
            with self.guarded():
                then()

        self.library.pictures.load(ids, go_on)

    def tend_link(self) -> None:
        """Let a live room follow what was just drawn or stored."""
        if self.attendance:
            with self.guarded():
                self.attendance.drawn()

    @property
    def task(self) -> Task | None:
        job = self.jobs.get(Task)
        return job if isinstance(job, Task) else None

    def begin(self, what: Text, steps: Progress[object]) -> None:
        """Do work that may be long, in place of any other. If it is, show `what` and Stop."""
        if self.task and self.task.what != what:
            self.stop_task()
        self.jobs.pop(Task, None)
        task = Task(what, steps, self.library)
        if task.advance():
            self.jobs[Task] = task

    def read_pasted(self, text: str, steps: Progress[object]) -> None:
        """Do the work that a pasted text brings: at once, unless the text is long."""
        if len(text) > _SHORT_PASTE or text.count("\n") > _FEW_LINES:
            self.begin(msg("Reading"), steps)
        else:
            finish(steps)

    def stop_task(self) -> None:
        if task := self.task:
            del self.jobs[Task]
            self.notice = Notice(msg("Stopped before the end: {what}", what=task.what), "alert")

    def work(self) -> bool:
        """Do one slice of one of the long `jobs`, which take turns. Say whether to draw again.

        That is when the job ends, or yields `True` to show its progress.
        """
        owner = next(iter(self.jobs))
        job = self.jobs.pop(owner)
        with self.guarded():
            for progressed in job:
                self.jobs[owner] = job
                return bool(progressed)
        return True

    def tell(
        self, text: Text, button: Text | None = None, action: str = "", value: str = ""
    ) -> None:
        self.notice = Notice(text, "status", button, action, value)
        self.told += 1

    def copy(self, text: str, notice: Text = _COPIED, *, for_chat: bool = False) -> None:
        """Copy a text. If it holds a code or is `for_chat`, and no chat would take it whole,
        copy its first message and offer the others."""
        messages = chat_messages(text) if for_chat or holds_whole_code(text) else [text]
        if len(messages) > 1:
            self.outgoing = Outgoing(text, messages, None if notice is _COPIED else notice)
            self.copy_message(0)
        else:
            self.outgoing = None
            self.host.copy(text)
            self.tell(notice)

    def copy_message(self, place: int) -> None:
        """Copy one message of the outgoing text."""
        if self.outgoing:
            self.outgoing.copied = place
            self.host.copy(self.outgoing.messages[place])
            self.host.focus("#next-message")

    def with_earlier_parts(self, pasted: str) -> str:
        """Add to a pasted text the parts of its codes that were pasted before, in any box."""
        from touban.saves.codes import add_earlier_parts

        text, parts = add_earlier_parts(pasted, self.host.recall(_PARTS) or "")
        if parts:
            self.host.remember(_PARTS, parts)
        return text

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
