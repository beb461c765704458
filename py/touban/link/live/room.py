"""The GM's end of a live room. It hears each seat's intents once, and sends each its own view."""

from collections.abc import Callable, Mapping
from typing import Protocol

from msgspec import Raw, Struct, json
from msgspec.structs import replace

from touban.errors import InputError
from touban.link.live.invites import Invite, Ticket
from touban.link.live.messages import (
    LARGEST_TO_GM,
    NOTHING,
    PACES,
    ToGm,
    ToSeat,
    next_serial,
)
from touban.link.live.pictures import pieces_for
from touban.link.live.sealing import pack, padded_size, seal, unseal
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


class RoomEnd:
    """`address_of` gives a picture's data address, if the page has it."""

    def __init__(
        self,
        owner: Owner,
        clock: Callable[[], float],
        address_of: Callable[[str], str | None] = lambda _id: None,
    ) -> None:
        self._owner, self._clock, self._address_of = owner, clock, address_of
        self._wants: dict[str, tuple[int, Mapping[str, int]]] = {}
        self._pace = PACES[owner.room.game]
        self.wire: Wire | None = None
        self._size = self._pace.least_to_seat
        self._latest: dict[str, tuple[ToSeat, bytes]] = {}
        self._seen: dict[str, int] = {}
        self._subscribed: set[str] = set()
        self._due: set[str] = set()

    @property
    def live(self) -> bool:
        return self.wire is not None

    def in_step(self, seat: Seat) -> bool | None:
        """Say whether a seat has its latest view, or None if it has never been used."""
        id = seat.ticket.id
        if id not in self._seen:
            return None
        return id in self._latest and self._seen[id] == self._latest[id][0].serial

    def connected(self, wire: Wire) -> bool:
        self.wire = wire
        self._subscribed.clear()
        # The relay may have lost what it held.
        self._due = {seat.ticket.id for seat in self._owner.room.seats}
        self.update(openly=True)
        return True

    def dropped(self) -> bool:
        was_live, self.wire = self.live, None
        return was_live

    def received(self, topic: str, payload: bytes) -> bool:
        seat = next((each for each in self._owner.room.seats if each.ticket.to_gm == topic), None)
        if not self.wire or not seat or seat.revoked:
            return False
        message = unseal(self.wire, seat.ticket.key, topic, payload, ToGm, LARGEST_TO_GM)
        if message is None:
            return False
        before = self.in_step(seat), seat.heard
        self._seen[seat.ticket.id] = max(message.seen, self._seen.get(seat.ticket.id, 0))
        self._wants[seat.ticket.id] = message.seen, message.wants
        refusal = None
        for intent in message.intents:
            if intent.serial > seat.heard:
                seat = replace(seat, heard=intent.serial, refusal=refusal)
                seat = self._owner.hear(seat, intent.body)
                refusal = seat.refusal
        if not self.in_step(seat):
            self._due.add(seat.ticket.id)
        return bool(message.wants) or before != (self.in_step(seat), seat.heard)

    def beat(self) -> bool:
        if self._pace.steady or self._due:
            self._send(self._refresh())
        return False

    def update(self, *, openly: bool = False) -> None:
        """Send the views that have changed.

        A steady room waits for its beat, unless the moment is one that all may know of.
        """
        if self.wire and (openly or not self._pace.steady):
            changed = self._refresh()
            if changed or openly:
                self._send(changed)

    def close(self) -> None:
        """Replace each seat's view on the relay with word that the seat is closed."""
        if not (wire := self.wire):
            return
        for seat in self._owner.room.seats:
            ticket = seat.ticket
            last = self._latest[ticket.id][0].serial if ticket.id in self._latest else 0
            packed = pack(ToSeat(next_serial(self._clock(), last), revoked=True))
            size = padded_size(packed, self._pace.least_to_gm)
            wire.publish(ticket.to_seat, seal(wire, ticket.key, ticket.to_seat, packed, size))
            wire.publish(ticket.to_gm, b"")

    def _refresh(self) -> set[str]:
        """Bring each seat's message up to date, and name those that changed."""
        views = self._owner.views()
        if views is None:
            return set()
        changed = set()
        for seat in self._owner.room.seats:
            id = seat.ticket.id
            last = self._latest[id][0] if id in self._latest else None
            view = NOTHING if seat.revoked else Raw(json.encode(views.get(seat.who)))
            serial, seen = last.serial if last else 0, self._seen.get(id, 0)
            message = ToSeat(serial, view, seat.heard, seat.refusal, seat.revoked)
            # Only a seat that has the latest message gets pieces, so one that sleeps costs nothing.
            asked_at, wants = self._wants.get(id, (0, {}))
            pieces = tuple(pieces_for(wants if asked_at == serial else {}, view, self._address_of))
            if message != last or seen > serial or pieces:
                message = replace(message, serial=next_serial(self._clock(), serial, seen))
                self._latest[id] = message, _pack(replace(message, pieces=pieces))
                changed.add(id)
        return changed

    def _send(self, changed: set[str]) -> None:
        self._due |= changed
        if not (wire := self.wire):
            return
        seats, steady = self._owner.room.seats, self._pace.steady
        if topics := {each.ticket.to_gm for each in seats if not each.revoked} - self._subscribed:
            self._subscribed |= topics
            wire.subscribe(sorted(topics))
        if steady:
            # It never shrinks, or the end of one long message would show as well as its start.
            self._size = max(self._size, 1 << self._owner.most_bytes().bit_length())
            sizes = (padded_size(packed, self._size) for _, packed in self._latest.values())
            self._size = max(sizes, default=self._size)
        for seat in seats:
            id, key, topic = seat.ticket.id, seat.ticket.key, seat.ticket.to_seat
            if id in self._latest and (id in self._due or (steady and not seat.revoked)):
                packed = self._latest[id][1]
                wire.publish(topic, seal(wire, key, topic, packed, padded_size(packed, self._size)))
                self._due.discard(id)


def _pack(message: ToSeat) -> bytes:
    """A view that is too large must not hold up the other seats."""
    try:
        return pack(message)
    except InputError as error:
        return pack(replace(message, view=NOTHING, pieces=(), refusal=error.reason))
