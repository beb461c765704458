"""The GM's end of a live room. It hears each seat's intents once, and sends each its own view."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Protocol

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from touban.errors import InputError
from touban.link.live.invites import Invite, Ticket
from touban.link.live.messages import LARGEST_TO_GM, NOTHING, PACES, ToGm, ToSeat, next_serial
from touban.link.live.pictures import pieces_for
from touban.link.live.sealing import pack, padded_size, send_sealed, unseal
from touban.link.live.wire import Wire
from touban.text import Text


class Seat(Struct, frozen=True):
    """One player's place. `who` is the game's own name for whom it commands.

    `name` is what they were called when it was given, for when they are not at the table.
    """

    who: str
    ticket: Ticket
    heard: int = 0
    refusal: Text | None = None
    revoked: bool = False
    name: str = ""


class Room(Struct, frozen=True):
    """What the GM's page stores. `page` is the web address that invitations lead to."""

    game: str
    relay: str
    page: str = ""
    seats: tuple[Seat, ...] = ()

    @property
    def open_seats(self) -> list[Seat]:
        return [seat for seat in self.seats if not seat.revoked]

    def invite(self, seat: Seat) -> str:
        """Write a seat's link."""
        return Invite(self.game, self.relay, seat.ticket).link(self.page)

    def with_seat(self, seat: Seat) -> "Room":
        """Add a seat, or replace the one with the same ticket."""
        seats = {each.ticket: each for each in (*self.seats, seat)}
        return replace(self, seats=tuple(seats.values()))


class Owner(Protocol):
    """The page that runs a room."""

    @property
    def room(self) -> Room: ...

    def views(self) -> Mapping[str, object] | None:
        """Give what each seat may know, by `who`; or None while a change is not yet stored."""

    def most_bytes(self) -> int:
        """Give the bytes that a steady room's messages should hold before any needs them."""

    def hear(self, seat: Seat, body: Raw) -> Seat:
        """Act on an intent. In the same step, store and return `seat`, with any refusal."""


class _Line(Struct):
    """How things stand with one seat. `packed` is empty until `latest` has first been made."""

    latest: ToSeat = ToSeat()
    packed: bytes = b""
    due: bool = False
    subscribed: bool = False
    seen: int | None = None  # The latest serial that the seat has confirmed
    asking: ToGm = ToGm()


class RoomEnd:
    """`address_of` gives a picture's data address, if the page has it."""

    def __init__(
        self,
        owner: Owner,
        clock: Callable[[], float],
        address_of: Callable[[str], str | None] = lambda _id: None,
    ) -> None:
        self._owner, self._clock, self._address_of = owner, clock, address_of
        self._pace = PACES[owner.room.game]
        self.wire: Wire | None = None
        self._size = self._pace.least_to_seat
        self._lines: defaultdict[Ticket, _Line] = defaultdict(_Line)

    @property
    def live(self) -> bool:
        return self.wire is not None

    def in_step(self, seat: Seat) -> bool | None:
        """Say whether a seat has its latest view, or None if it has never been used."""
        line = self._lines[seat.ticket]
        return None if line.seen is None else bool(line.packed) and line.seen == line.latest.serial

    def connected(self, wire: Wire) -> bool:
        self.wire = wire
        for seat in self._owner.room.seats:
            # The relay may have lost what it held.
            line = self._lines[seat.ticket]
            line.subscribed, line.due = False, True
        self.update(openly=True)
        return True

    def dropped(self) -> bool:
        was_live, self.wire = self.live, None
        return was_live

    def received(self, topic: str, payload: bytes) -> bool:
        seats = self._owner.room.open_seats
        seat = next((each for each in seats if each.ticket.to_gm == topic), None)
        if not self.wire or not seat:
            return False
        message = unseal(self.wire, seat.ticket.key, topic, payload, ToGm, LARGEST_TO_GM)
        if message is None:
            return False
        before, line = (self.in_step(seat), seat.heard), self._lines[seat.ticket]
        line.seen, line.asking = max(message.seen, line.seen or 0), message
        refusal = None
        for intent in message.intents:
            if intent.serial > seat.heard:
                seat = replace(seat, heard=intent.serial, refusal=refusal)
                seat = self._owner.hear(seat, intent.body)
                refusal = seat.refusal
        line.due |= not self.in_step(seat)
        return bool(message.wants) or before != (self.in_step(seat), seat.heard)

    def beat(self) -> bool:
        if self._pace.steady or any(line.due for line in self._lines.values()):
            self._refresh()
            self._send()
        return False

    def update(self, *, openly: bool = False) -> None:
        """Send the views that have changed.

        A steady room waits for its beat, unless the moment is one that all may know of.
        """
        if self.wire and (openly or not self._pace.steady) and (self._refresh() or openly):
            self._send()

    def close(self) -> None:
        """Replace each seat's view on the relay with word that the seat is closed."""
        if not (wire := self.wire):
            return
        for ticket in (seat.ticket for seat in self._owner.room.seats):
            serial = next_serial(self._clock(), self._lines[ticket].latest.serial)
            packed = pack(ToSeat(serial, revoked=True))
            send_sealed(wire, ticket.key, ticket.to_seat, packed, self._pace.least_to_gm)
            wire.publish(ticket.to_gm, b"")

    def _refresh(self) -> bool:
        """Bring each seat's message up to date, and say whether any changed."""
        views = self._owner.views()
        if views is None:
            return False
        changed = False
        for seat in self._owner.room.seats:
            line = self._lines[seat.ticket]
            view = NOTHING if seat.revoked else Raw(json.encode(views.get(seat.who)))
            serial, seen = line.latest.serial, line.seen or 0
            message = ToSeat(serial, view, seat.heard, seat.refusal, seat.revoked)
            # Only a seat that has the latest message gets pieces, so one that sleeps costs nothing.
            wants = line.asking.wants if line.asking.seen == serial else {}
            pieces = tuple(pieces_for(wants, view, self._address_of))
            if not line.packed or message != line.latest or seen > serial or pieces:
                line.latest = replace(message, serial=next_serial(self._clock(), serial, seen))
                line.packed = _pack(replace(line.latest, pieces=pieces))
                line.due = changed = True
        return changed

    def _send(self) -> None:
        if not (wire := self.wire):
            return
        room, steady, lines = self._owner.room, self._pace.steady, self._lines
        if new := [seat.ticket for seat in room.open_seats if not lines[seat.ticket].subscribed]:
            wire.subscribe(sorted(ticket.to_gm for ticket in new))
        if steady:
            # It never shrinks, or the end of one long message would show as well as its start.
            least = max(self._size, steady_size(self._owner.most_bytes()))
            sizes = (padded_size(line.packed, least) for line in lines.values())
            self._size = max(sizes, default=least)
        for seat in room.seats:
            ticket, line = seat.ticket, lines[seat.ticket]
            line.subscribed = True
            if line.packed and (line.due or (steady and not seat.revoked)):
                send_sealed(wire, ticket.key, ticket.to_seat, line.packed, self._size)
                line.due = False


def steady_size(most_bytes: int) -> int:
    """Give the size of a steady room's messages, when they should hold this many bytes."""
    return 1 << most_bytes.bit_length()


def _pack(message: ToSeat) -> bytes:
    """A view that is too large must not hold up the other seats."""
    try:
        return pack(message)
    except InputError as error:
        return pack(replace(message, view=NOTHING, pieces=(), refusal=error.reason))
