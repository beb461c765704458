"""The first screen, and the credits. Neither imports a game until one is chosen."""

from urllib.parse import quote

from msgspec import Struct

from touban.saves.kind import KIND_NAMES
from touban.text import Text, msg, msg_in
from touban.ui.core.address import OPENS_AT
from touban.ui.core.routes import open_screen
from touban.ui.core.screen import Screen
from touban.ui.forms.form import Form
from touban.ui.live import VISIT_KEY

MOST_SAVES = 6
MOST_ROOMS = 3

_EMBLEMS = {
    "d2_character": "character",
    "d2_encounter": "fight",
    "kq_character": "character",
    "kq_game": "game",
}
# The lists whose New button the first screen offers
_LISTS = ("d2/table", "kq/table", "d2")


class WayBack(Struct, frozen=True):
    """A way back to a save or a room."""

    address: str
    game: str
    emblem: str
    name: Text | str
    detail: Text | str


class Home(Screen):
    template = "home.html"

    def title(self) -> Text:
        return msg("A dice companion for d2 and KQ")

    def view(self) -> dict[str, object]:
        return {"doors": self._rooms() + self._saves()}

    def on_new(self, form: Form) -> None:
        path = form.choice("value", msg("Start"), _LISTS)
        open_screen(self.app, tuple(path.split("/"))).act("new", form)

    def _saves(self) -> list[WayBack]:
        saves = [(kind, each) for kind in _EMBLEMS for each in self.app.library.entries(kind)]
        saves.sort(key=lambda save: -save[1].changed)
        return [
            WayBack(
                OPENS_AT[kind].format(quote(entry.id)),
                kind.partition("_")[0],
                _EMBLEMS[kind],
                entry.title or msg_in("save", "Unnamed"),
                KIND_NAMES[kind],
            )
            for kind, entry in saves[:MOST_SAVES]
        ]

    def _rooms(self) -> list[WayBack]:
        if not any(self.app.library.preferences(VISIT_KEY)):
            return []
        from touban.link.live.invites import relay_host
        from touban.ui.live.visiting import address_of, visits

        seats = [each for each in visits(self.app.library) if not each.latest.revoked]
        return [
            WayBack(
                address_of(each),
                each.invite.game,
                "room",
                msg("{game} room", game=each.invite.game.replace("kq", "KQ")),
                f"{relay_host(each.invite.relay)} · {each.invite.ticket.id[:4]}",
            )
            for each in seats[:MOST_ROOMS]
        ]


class About(Screen):
    template = "about.html"

    def title(self) -> Text:
        return msg("About and licences")
