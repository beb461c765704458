"""Where an invitation leads. It names the relay, and connects to nothing until the user joins."""

from touban.link.live.invites import Invite, read_invite, relay_host
from touban.link.live.visit import Visit
from touban.text import Text, msg
from touban.ui.core.screen import Screen
from touban.ui.forms.form import Form
from touban.ui.live.visiting import address_of, find_visit, store_visit, visits


class JoinScreen(Screen):
    template = "live/join.html"

    def title(self) -> Text:
        return msg("Join a room")

    def view(self) -> dict[str, object]:
        invite = self._invite() if self.app.address.query.keys() - {"lang"} else None
        page = self.app.host.hosted_at() or ""
        return {
            "invite": invite,
            "relay_host": relay_host,
            # Browsers refuse a plain socket to a secure page.
            "blocked": invite and page.startswith("https:") and invite.relay.startswith("ws:"),
            "joined": [(address_of(each), each) for each in visits(self.app.library)],
        }

    def on_paste(self, form: Form) -> None:
        if form.text().strip():
            self.app.go(read_invite(form.text()).link(""))

    def on_join(self, _form: Form) -> None:
        invite = self._invite()
        visit = find_visit(self.app.library, invite.ticket.id)
        if visit is None or visit.invite != invite:
            visit = Visit(invite)
            store_visit(self.app.library, visit)
        # In place of the link, so that the key does not stay in the address bar or behind Back.
        self.app.host.show_address(address_of(visit), replace=True)
        self.app.visit(address_of(visit))

    def _invite(self) -> Invite:
        return read_invite(str(self.app.address))
