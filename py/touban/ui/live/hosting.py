"""The GM's controls for a live room: opening it, its seats and their links."""

import os
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Protocol

from msgspec import MsgspecError, Raw, Struct, json
from msgspec.structs import replace

from touban.errors import InputError, ToubanError
from touban.link.live.invites import Ticket, read_page, read_relay, relay_host
from touban.link.live.messages import PACES
from touban.link.live.room import Room, RoomEnd, Seat
from touban.saves.library import kept_with
from touban.text import Text, msg
from touban.ui.core.app import App, explain
from touban.ui.core.screen import Kept, Part
from touban.ui.forms.form import Form


class Guests(Protocol):
    """One game's side of a room. `who` is its own lasting name for whom a seat commands."""

    def names(self) -> Mapping[str, Text | str]:
        """List all who may have a seat, by `who`."""

    def view(self, who: str) -> object:
        """Build what a seat is sent, from an allow-list of what its player knows."""

    def hear(self, who: str, body: Raw) -> str | None:
        """Decode an intent and act on it. A `ToubanError` is shown to that player.

        To return another `who` gives the seat to that one, as when a newcomer sends a character.
        """


class _Stored(Struct, frozen=True):
    """One tab at a time runs a room, or two would apply each intent."""

    room: Room
    tab: str = ""


class Hosting(Part):
    """A room is kept apart from its save, so that neither undo nor an exported file has its keys.

    `save` is that save's kind and id. An open room is taken up at once, unless `resume` is off.
    Its template is `live/hosting.html`.
    """

    shown_code: Kept[str] = ""

    def __init__(
        self, app: App, game: str, save: tuple[str, str], guests: Guests, *, resume: bool = True
    ) -> None:
        super().__init__(app)
        self.guests = guests
        self._game, self._key = game, kept_with(*save, "room")
        self._tab = os.urandom(8).hex()
        self._end: RoomEnd | None = None
        self._releasing = self._heard_unstored = False
        if resume and (stored := self._stored()):
            self._run(stored.room)

    @property
    def is_open(self) -> bool:
        return self._stored() is not None

    @property
    def runs_here(self) -> bool:
        stored = self._stored()
        return stored is not None and stored.tab == self._tab

    @property
    def live(self) -> bool:
        return bool(self._end and self._end.live)

    @property
    def room(self) -> Room:
        stored = self._stored()
        return stored.room if stored else Room(self._game, "")

    @property
    def relay_name(self) -> str:
        return relay_host(self.room.relay)

    def rows(self) -> list[tuple[str, Text | str, Seat | None, bool | None]]:
        """List everyone who may have a seat, with the seat and whether it is up to date."""
        seats = {seat.who: seat for seat in self.room.open_seats}
        steps = {who: self._end.in_step(seat) for who, seat in seats.items() if self._end}
        names = dict(self.guests.names())
        for who, seat in seats.items():
            names.setdefault(who, msg("{name} (not at the table)", name=seat.name))
        return [(who, name, seats.get(who), steps.get(who)) for who, name in names.items()]

    def present(self) -> set[str]:
        """Name the players who have joined."""
        end, seats = self._end, self.room.open_seats
        return {seat.who for seat in seats if end and end.in_step(seat) is not None}

    def seated(self) -> list[str]:
        """Name all who have a seat."""
        return [seat.who for seat in self.room.open_seats]

    def give_seat(self, who: str) -> None:
        """Make a seat, with a new link."""
        self._store(self.room.with_seat(self._new_seat(who)))

    def rename(self, who: str, new: str) -> None:
        """Let a seat command another, with the link that it has."""
        for seat in self.room.seats:
            if seat.who == who:
                self._store(self.room.with_seat(replace(seat, who=new)))

    def qr_code(self, seat: Seat) -> tuple[int, str] | None:
        """Give the width and the SVG path of a seat's link, once the room has connected."""
        wire = self._end and self._end.wire
        return _drawn_code(wire.qr_code(self.room.invite(seat))) if wire else None

    def release(self) -> None:
        """Send every view now, even in a steady room. All who watch learn that something was."""
        self._releasing = True

    def drawn(self) -> None:
        """Send what has changed. The page calls this after each redraw."""
        if not self._end:
            return
        if not self.runs_here:
            self._end = None
            self.app.disconnect()
        elif self._settled():
            openly, self._releasing = self._releasing, False
            self._end.update(openly=openly)

    def most_bytes(self) -> int:
        return 0

    def views(self) -> Mapping[str, object] | None:
        if not self._settled():
            return None
        known = self.guests.names()
        return {who: self.guests.view(who) for who in self.seated() if who in known}

    def hear(self, seat: Seat, body: Raw) -> Seat:
        self._heard_unstored = True
        with self.app.library.transaction():
            try:
                if seat.who not in self.guests.names():
                    raise InputError(msg("You are not at this table now."))
                if who := self.guests.hear(seat.who, body):
                    name = self.app.translate(self.guests.names().get(who, ""))
                    seat = replace(seat, who=who, name=name)
            except ToubanError as error:
                seat = replace(seat, refusal=error.reason)
            except Exception as error:
                if not isinstance(error, MsgspecError):
                    explain(error)
                seat = replace(seat, refusal=msg("The GM’s page could not read that. Reload."))
            self._store(self.room.with_seat(seat))
        return seat

    def on_open(self, form: Form) -> None:
        host, library = self.app.host, self.app.library
        relay = read_relay(form.text("relay") or host.own_relay() or "")
        page = host.hosted_at() or read_page(form.text("page"))
        library.set_preference("relay", relay)
        library.set_preference("players-page", page)
        seats = tuple(map(self._new_seat, self.guests.names()))
        self._run(Room(self._game, relay, page, seats))

    def open_as_before(self) -> None:
        """Open a closed room with no questions, if the page has a relay or one was used before."""
        relay = self.app.host.own_relay() or self.app.library.preference("relay")
        if relay and not self.is_open:
            page = self.app.library.preference("players-page") or ""
            self.on_open(Form([("relay", relay), ("page", page)]))

    def on_take_over(self, _form: Form) -> None:
        self._run(self.room)

    def on_close(self, _form: Form) -> None:
        """Tell every seat, and forget their keys."""
        if self._end:
            self._end.close()
        self._end = None
        self.app.disconnect()
        self.app.library.set_preference(self._key, "")
        self.app.tell(msg("The room is closed. Its links no longer work."))

    def on_seat(self, form: Form) -> None:
        """Make a new link for a player. Their old one stops working."""
        who = form.choice("who", msg("Seat"), [*self.guests.names(), *self.seated()])
        seat = self._new_seat(who)
        self.on_revoke(form)
        self._store(self.room.with_seat(seat))

    def on_revoke(self, form: Form) -> None:
        for seat in self.room.seats:
            if seat.who == form.text("who"):
                self._store(self.room.with_seat(replace(seat, revoked=True)))
        self.release()

    def on_code(self, form: Form) -> None:
        self.shown_code = "" if self.shown_code == form.text("who") else form.text("who")

    def _new_seat(self, who: str) -> Seat:
        earlier = next((seat.name for seat in self.room.seats if seat.who == who), "")
        name = self.app.translate(self.guests.names().get(who, earlier))
        return Seat(who, Ticket.new(), name=name)

    def _settled(self) -> bool:
        """Say whether views may go now.

        A seat forgets an intent once it is heard, so that is said only of a stored change. The
        GM's own changes need not wait for the disk, except in a steady room, which is in no hurry.
        """
        store = self.app.library.store
        if store.saved or store.failure or store.storage.warning:
            self._heard_unstored = False
            return True
        return not (self._heard_unstored or PACES[self._game].steady)

    def _run(self, room: Room) -> None:
        self._store(room, self._tab)
        self._end = RoomEnd(self, self.app.library.shelf.clock, self.app.library.pictures.at_hand)
        self.app.connect(room.relay, self._end, self)

    def _stored(self) -> _Stored | None:
        text = self.app.library.preference(self._key)
        return _decoded(text) if text else None

    def _store(self, room: Room, tab: str = "") -> None:
        """Store the room. It stays with the tab that runs it, unless another `tab` is named."""
        stored = replace(self._stored() or _Stored(room), room=room)
        text = json.encode(replace(stored, tab=tab or stored.tab)).decode()
        self.app.library.set_preference(self._key, text)


@lru_cache(maxsize=1)
def _decoded(text: str) -> _Stored:
    return json.decode(text, type=_Stored)


def _drawn_code(rows: list[str]) -> tuple[int, str]:
    path = "".join(
        f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z"
        for y, row in enumerate(rows)
        for run in re.finditer("1+", row)
    )
    return len(rows), path
