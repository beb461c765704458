"""The running page: it opens the screen at an address, and hands it the user's actions."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from touban.errors import FieldError
from touban.progress import Progress
from touban.saves.kind import Kind, find_kind
from touban.saves.library import EXAMPLE_ID, Library
from touban.text import LANGUAGES, Language, Text, match_language, msg
from touban.ui.core.address import OPENS_AT, Address
from touban.ui.core.app import App, Notice, explain
from touban.ui.core.frame_actions import FrameActions
from touban.ui.core.host import Host
from touban.ui.core.routes import open_screen
from touban.ui.core.screen import Screen
from touban.ui.core.work import Work
from touban.ui.forms.form import Form

if TYPE_CHECKING:
    from touban.ui.tabletop.link import TabletopLink


class Shell(App):
    tabletop: "TabletopLink | None"

    def __init__(self, library: Library, host: Host, browser_languages: Iterable[str] = ()) -> None:
        super().__init__(library, host, browser_languages)
        self.screen: Screen | None = None
        self.obstacle: Text | None = None
        self.actions = 0
        self.screen_number = 0
        self._work: Work | None = None
        self._examples_language = self.language
        self._frame_actions = FrameActions(self, lambda: self.screen)
        if adapter := host.tabletop():
            from touban.ui.tabletop.link import TabletopLink

            self.tabletop = TabletopLink(self, adapter, lambda: self.screen)

    def visit(self, fragment: str) -> None:
        address = Address.parse(fragment)
        self.notice = None
        if address.path != self.address.path:
            self.stop_task()
            self.screen = self._work = None
            self.jobs.clear()
            self.screen_number += 1
            self.disconnect()
            self.frame.surround(address.path)
        self.address, self.obstacle = address, None
        # Start-up is one wait already, and must end with the screen.
        if self.screen is None and self.screen_number > 1 and (kind := self._slow_save()):
            self.begin(msg("Opening this save"), self._prepare(kind))
        else:
            self._open()

    def _slow_save(self) -> Kind[Any, Any] | None:
        """Give the kind of the save at this address, if it is slow to open."""
        id, here = "".join(self.address.path[-1:]), "/".join(("#", *self.address.path))
        kinds = (each for each in OPENS_AT if OPENS_AT[each].format(id) == here)
        return next((find_kind(e) for e in kinds if self.library.slow_to_open(e, id)), None)

    def _prepare(self, kind: Kind[Any, Any]) -> Progress[None]:
        yield from self.library.prepare(kind, self.address.path[-1])
        self.screen_number += 1
        self._open()

    def _open(self) -> None:
        address = self.address
        try:
            if "lang" in address.query:
                self.frame.language = _language_of(address.query["lang"])
            self._follow_language()
            if self.screen is None:
                self.screen = open_screen(self, address.path)
                self._work = Work(self.screen, self.host, "/".join(address.path))
        except Exception as error:
            self.obstacle = explain(error)
        if self.tabletop:
            self.tabletop.open_screen()

    def act(self, action: str, form: Form) -> bool:
        """Run an action, and say whether it was taken. `frame.…` actions work on any screen."""
        self.notice = None
        self.actions += 1
        with self.guarded():
            changes = self.library.unexported
            name, _, rest = action.partition(".")
            if name == "frame":
                self._frame_actions.act(rest, form)
            elif name == "tabletop" and self.tabletop:
                self.tabletop.act(rest, form)
            elif self.screen:
                self.screen.act(action, form)
            if (failure := self.library.store.failure) and self.library.unexported > changes:
                self.warn_of_storage(failure)
            return True
        return False

    def warn_of_storage(self, trouble: Text) -> None:
        """Show a storage trouble as a notice, as its banner may be scrolled out of sight."""
        button = msg("Save everything to a file")
        self.notice = Notice(trouble, "alert", button, "frame.save_everything")

    def work(self) -> bool:
        changes, news = self.library.changes, super().work()
        if self.library.changes != changes:
            # Or a reload before the next redraw would take the job's change for another tab's.
            self.keep_work()
        return news

    def keep_work(self) -> None:
        """Remember the screen's work in progress, as it is after a redraw or a change."""
        if self._work:
            self._work.keep()

    def _follow_language(self) -> None:
        """Have the examples that nobody has edited made again in a new language."""
        # A live room goes on with the example that its players were sent.
        if self.language == self._examples_language or self.attendance:
            return
        self._examples_language = self.language
        self.library.forget_defaults(EXAMPLE_ID)
        document = self.screen and self.screen.document
        if self.address.path[-1:] == (EXAMPLE_ID,) and not (document and document.stored):
            self.screen = self._work = None
            self.jobs.clear()


def _language_of(tag: str) -> Language:
    language = match_language([tag])
    if language is None:
        raise FieldError("lang", msg("use one of {choices}", choices=tuple(LANGUAGES)))
    return language
