"""The page's link to its tabletop, which every screen reaches as `app.tabletop`."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from touban.link.tabletop.abilities import Adapter, Tabletop
from touban.link.tabletop.chat_log import ChatLog
from touban.link.tabletop.messages import (
    Failure,
    FailureCause,
    Linked,
    Presence,
    Said,
    TabletopAbility,
    TabletopNews,
    Unlinked,
)
from touban.text import Text, msg
from touban.ui.core.app import App, Notice
from touban.ui.core.screen import Part, Screen
from touban.ui.forms.form import Form


class TabletopLink(Part):
    """`presence` is the linked game. While there is none, `failure` says why.

    `tested` holds what Test the link found: for each ability, its failure or None.
    """

    def __init__(self, app: App, adapter: Adapter, screen: Callable[[], Screen | None]) -> None:
        super().__init__(app)
        self.abilities = Tabletop(adapter)
        self.presence: Presence | None = None
        self.failure: Failure | None = Failure("absent")
        self.tested: dict[TabletopAbility, Failure | None] = {}
        self.name = app.frame.platforms[adapter.platform].name
        self._screen, self._chat = screen, ChatLog()
        self._visited: set[tuple[str, ...]] = set()
        app.frame.platform = app.frame.tabletop = adapter.platform
        self.abilities.listen(self._hear)

    def explain(self, failure: Failure) -> Text:
        """Say why the tabletop did not do as it was asked."""
        name = self.name
        reasons: dict[FailureCause, Text] = {
            "absent": msg(
                "No {tabletop} game is open. Open one, or reload its tab.", tabletop=name
            ),
            "several": msg(
                "Go to the tab of the {tabletop} game that you are playing.", tabletop=name
            ),
            "missing": msg("Touban cannot find that part of {tabletop}.", tabletop=name),
            "refused": msg("{tabletop} lets only the GM do that.", tabletop=name),
            "unsure": msg("{tabletop} did not answer. Look there before you retry.", tabletop=name),
            "ambiguous": msg(
                "Someone else in {tabletop} has a name that starts like theirs, or theirs has a "
                "sign that a whisper cannot hold.",
                tabletop=name,
            ),
        }
        return reasons[failure.cause]

    def send(self, macro: str, news: Text | str | None = None) -> None:
        """Post a macro once. If that fails, copy it. `news` is what else the user should hear."""
        self.abilities.send(macro, partial(self._sent, macro, news))

    def open_screen(self) -> None:
        """Give the screen at a new address what it missed."""
        screen, path = self._screen(), self.app.address.path
        if screen and not screen.hears_earlier_chat and path not in self._visited:
            self._chat.unread_by(path)
        self._visited.add(path)
        self._catch_up()

    def on_send(self, form: Form) -> None:
        self.send(form.text())

    def on_test(self, _form: Form) -> None:
        self.tested = {}
        for ability in get_args(TabletopAbility):
            self.abilities.check(ability, partial(self.tested.__setitem__, ability))

    def _sent(self, macro: str, news: Text | str | None, failure: Failure | None) -> None:
        if failure is None:
            sent = msg("Sent to {tabletop}.", tabletop=self.name)
            self.app.tell(msg("{sent} {news}", sent=sent, news=news) if news else sent)
            return
        self.app.host.copy(macro)
        told = msg("{reason} It is copied, to paste in the chat.", reason=self.explain(failure))
        told = msg("{sent} {news}", sent=told, news=news) if news else told
        self.app.notice = Notice(told, "alert", msg("Copy again"), "frame.copy", macro)

    def _catch_up(self) -> None:
        screen = self._screen()
        if screen and (messages := self._chat.unread_by(self.app.address.path)):
            with self.app.guarded(), self.app.library.transaction():
                screen.hear_chat(messages)

    def _hear(self, news: TabletopNews) -> bool:
        match news:
            case Said(messages):
                self._chat.add(messages)
                self._catch_up()
                return True
            case Linked(presence):
                self.presence, self.failure, self.tested = presence, None, {}
                self._chat.follow(presence.game)
            case Unlinked(failure):
                self.presence, self.failure, self.tested = None, failure, {}
        self.app.frame.linked = self.presence is not None
        if self.presence and (screen := self._screen()):
            screen.follow_tabletop()
        return True
