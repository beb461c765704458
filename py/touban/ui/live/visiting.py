"""A player's place in a live room, and the rooms that this browser has joined."""

from collections.abc import Callable

from msgspec import json

from touban.errors import InputError
from touban.link.live.invites import relay_host
from touban.link.live.visit import Visit, VisitEnd
from touban.saves.library import Library, preference_key
from touban.text import msg
from touban.ui.core.app import App
from touban.ui.core.screen import Part
from touban.ui.forms.form import Form
from touban.ui.live import VISIT_KEY


def visits(library: Library) -> list[Visit]:
    """List the joined rooms, the one heard from last first."""
    texts = filter(None, library.preferences(VISIT_KEY))
    return sorted((_decode(text) for text in texts), key=lambda visit: -visit.latest.serial)


def find_visit(library: Library, id: str) -> Visit | None:
    """Find a joined room by its ticket's id."""
    text = library.preference(VISIT_KEY + id)
    return _decode(text) if text else None


def store_visit(library: Library, visit: Visit) -> None:
    """Store a visit. No exported file holds it, as it has the seat's key."""
    library.set_preference(VISIT_KEY + visit.invite.ticket.id, json.encode(visit).decode())


def address_of(visit: Visit) -> str:
    """Give the address of a seat's screen."""
    return f"#/{visit.invite.game}/seat/{visit.invite.ticket.id}"


def _decode(text: str) -> Visit:
    return json.decode(text, type=Visit)


class Visiting(Part):
    """Connects a seat's screen. `on_view` is told of each new view, in the step that stores it.

    Its template is `live/visiting.html`.
    """

    def __init__(self, app: App, id: str, on_view: Callable[[], object] = lambda: None) -> None:
        super().__init__(app)
        visit = find_visit(app.library, id)
        if visit is None:
            raise InputError(msg("This browser has not joined that room. Open the GM’s link."))
        self._on_view = on_view
        self._end = VisitEnd(visit, self._keep, app.library.shelf.clock, app.host.show_picture)
        self.ask = self._end.ask
        if not visit.latest.revoked:
            app.connect(visit.invite.relay, self._end, self)

    @property
    def visit(self) -> Visit:
        return self._end.visit

    @property
    def record(self) -> str:
        """The visit's key in storage."""
        return preference_key(VISIT_KEY + self.visit.invite.ticket.id)

    @property
    def live(self) -> bool:
        return self._end.live

    @property
    def relay_name(self) -> str:
        return relay_host(self.visit.invite.relay)

    def drawn(self) -> None:
        """Hang up once the seat is closed. The page calls this after each redraw."""
        if self.visit.latest.revoked:
            self.app.disconnect()

    def on_leave(self, _form: Form) -> None:
        self.app.library.set_preference(VISIT_KEY + self.visit.invite.ticket.id, "")
        self.app.go("#/join")

    def _keep(self, before: Visit) -> None:
        with self.app.library.transaction():
            store_visit(self.app.library, self.visit)
            if self.visit.latest.view != before.latest.view:
                self._on_view()
