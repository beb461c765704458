"""A player's end of a live room. It keeps the latest view, and sends intents until heard."""

from collections.abc import Callable

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from touban.errors import RuleError
from touban.link.live.invites import Invite
from touban.link.live.messages import (
    LARGEST_TO_GM,
    LARGEST_TO_SEAT,
    MOST_WAITING,
    MOST_WANTED,
    PACES,
    Intent,
    ToGm,
    ToSeat,
    next_serial,
)
from touban.link.live.pictures import SeatPictures
from touban.link.live.sealing import pack, send_sealed, unseal
from touban.link.live.wire import Wire
from touban.text import msg

# A later serial may compress less well than the present one, and pictures may be wanted.
_SPARE_BYTES = 64 + 40 * MOST_WANTED


class Visit(Struct, frozen=True):
    """What a player's page stores, so that it shows the last view with no connection."""

    invite: Invite
    latest: ToSeat = ToSeat()
    waiting: tuple[Intent, ...] = ()


class VisitEnd:
    """`keep` is called whenever `visit` has changed, with what it was.

    `show` is given each picture's id and address, once it has come.
    """

    def __init__(
        self,
        visit: Visit,
        keep: Callable[[Visit], object],
        clock: Callable[[], float],
        show: Callable[[str, str], object] = lambda _id, _address: None,
    ) -> None:
        self.visit = visit
        self.live = False  # Connected, and holding the latest view that the relay has.
        self._keep, self._clock = keep, clock
        self._pictures = SeatPictures(show)
        self._pace = PACES[visit.invite.game]
        self._wire: Wire | None = None

    def ask(self, body: object) -> None:
        """Send an intent now, or once there is a connection."""
        visit = self.visit
        if visit.latest.revoked:
            raise RuleError(msg("The GM has closed this seat. Ask for a new link."))
        if len(visit.waiting) >= MOST_WAITING:
            raise RuleError(msg("The GM’s page has not answered yet. Wait until it is open."))
        earlier = (visit.latest.heard, *(each.serial for each in visit.waiting))
        intent = Intent(next_serial(self._clock(), *earlier), Raw(json.encode(body)))
        waiting = (*visit.waiting, intent)
        pack(ToGm(visit.latest.serial, waiting), LARGEST_TO_GM - _SPARE_BYTES)
        self._change(replace(visit, waiting=waiting))

    def connected(self, wire: Wire) -> bool:
        self._wire = wire
        wire.subscribe([self.visit.invite.ticket.to_seat])
        self._send()
        return False

    def dropped(self) -> bool:
        was_live, self.live, self._wire = self.live, False, None
        return was_live

    def received(self, topic: str, payload: bytes) -> bool:
        visit, ticket = self.visit, self.visit.invite.ticket
        if not self._wire or topic != ticket.to_seat:
            return False
        message = unseal(self._wire, ticket.key, topic, payload, ToSeat, LARGEST_TO_SEAT)
        if message is None or message.serial < visit.latest.serial:
            return False
        was_live, self.live = self.live, not message.revoked
        if message.serial == visit.latest.serial:
            return was_live != self.live
        waiting = tuple(each for each in visit.waiting if each.serial > message.heard)
        self._pictures.take(message.pieces, message.view)
        self._change(replace(visit, latest=replace(message, pieces=()), waiting=waiting))
        return True

    def beat(self) -> bool:
        if self._pace.steady or self.visit.waiting or not self.live:
            self._send()
        return False

    def _change(self, visit: Visit) -> None:
        before, self.visit = self.visit, visit
        self._keep(before)
        if not self._pace.steady:
            self._send()

    def _send(self) -> None:
        visit, ticket = self.visit, self.visit.invite.ticket
        if self._wire and not visit.latest.revoked:
            wants = self._pictures.wants(visit.latest.view)
            packed = pack(ToGm(visit.latest.serial, visit.waiting, wants))
            send_sealed(self._wire, ticket.key, ticket.to_gm, packed, self._pace.least_to_gm)
