"""The page's link to its tabletop, which every screen reaches as `app.tabletop`."""

from collections.abc import Callable

from touban.link.tabletop.abilities import Adapter, Tabletop
from touban.link.tabletop.messages import Failure, Linked, Moved, News, Presence, Unlinked
from touban.ui.core.app import App
from touban.ui.core.screen import Part, Screen


class TabletopLink(Part):
    """`presence` is the linked game. While there is none, `failure` says why."""

    def __init__(self, app: App, adapter: Adapter, screen: Callable[[], Screen | None]) -> None:
        super().__init__(app)
        self.abilities = Tabletop(adapter)
        self.presence: Presence | None = None
        self.failure: Failure | None = Failure("absent")
        self._screen = screen
        self.abilities.listen(self._hear)

    def _hear(self, news: News) -> bool:
        match news:
            case Linked(presence):
                self.presence, self.failure = presence, None
            case Unlinked(failure):
                self.presence, self.failure = None, failure
        if isinstance(news, Linked | Moved) and (screen := self._screen()):
            screen.follow_tabletop()
        return True
