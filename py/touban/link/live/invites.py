"""A seat's secret, and the link that hands it to a player."""

import os
import re
import unicodedata
from urllib.parse import parse_qsl, urlencode, urlsplit

from msgspec import Struct

from touban.errors import FieldError, InputError
from touban.link.live.messages import PACES
from touban.text import msg
from touban.typed import excerpt

_SEAT = re.compile(r"([0-9a-f]{16})([0-9a-f]{64})")
_LINK = re.compile(r"#/join\?([\w%&=.~+-]+)", re.ASCII)
_LONGEST_RELAY = 300


class Ticket(Struct, frozen=True):
    """`id` names a seat's topics and is no secret. `key` seals its messages."""

    id: str
    key: bytes

    @classmethod
    def new(cls) -> "Ticket":
        return cls(os.urandom(8).hex(), os.urandom(32))

    @property
    def to_seat(self) -> str:
        return f"touban/{self.id}/seat"

    @property
    def to_gm(self) -> str:
        return f"touban/{self.id}/gm"


class Invite(Struct, frozen=True):
    game: str
    relay: str
    ticket: Ticket

    def link(self, page: str) -> str:
        """Write the link. All of it is after `#`, which a browser sends to no server."""
        seat = self.ticket.id + self.ticket.key.hex()
        return f"{page}#/join?" + urlencode({"game": self.game, "relay": self.relay, "seat": seat})


def read_invite(text: str) -> Invite:
    """Find the last invitation in a link, or in chat that holds one."""
    query = dict(parse_qsl("".join(_LINK.findall(text.replace("&amp;", "&"))[-1:])))
    seat = _SEAT.fullmatch(query.get("seat", "").lower())
    if not seat or query.get("game") not in PACES:
        raise InputError(msg("This is not a whole invitation. Copy all of the link from your GM."))
    ticket = Ticket(seat[1], bytes.fromhex(seat[2]))
    return Invite(query["game"], read_relay(query.get("relay", "")), ticket)


def read_relay(typed: str) -> str:
    """Read the WebSocket address of an MQTT broker."""
    text = unicodedata.normalize("NFKC", typed).strip()
    try:
        address = urlsplit(text)
        usable = address.scheme in ("ws", "wss") and address.hostname and address.port != 0
    except ValueError:
        usable = False
    plain = text.isascii() and text.isprintable() and not re.search(r"[\s\\#]", text)
    if not usable or not plain or len(text) > _LONGEST_RELAY:
        problem = msg("“{value}” is no address like wss://example.org/mqtt", value=excerpt(typed))
        raise FieldError(msg("Relay"), problem)
    return address.geturl()


def read_page(typed: str) -> str:
    """Read the web address at which players open Touban. It may be left out."""
    text = unicodedata.normalize("NFKC", typed).strip().partition("#")[0]
    if text and not re.fullmatch(r"https?://[^\s/]\S{0,300}", text, re.IGNORECASE):
        problem = msg("“{value}” is no address like https://example.org/", value=excerpt(typed))
        raise FieldError(msg("Players’ page"), problem)
    return text


def relay_host(relay: str) -> str:
    """Name the machine that a relay's address leads to, without any user name or password."""
    return urlsplit(relay).netloc.rpartition("@")[2]
