"""The two messages of a seat. Each is a whole snapshot, so only the latest ever matters."""

from typing import Annotated

from msgspec import Meta, Raw, Struct

from touban.link.live.sealing import LARGEST_MESSAGE
from touban.pictures import PictureId
from touban.text import Text

# Milliseconds since 1970, or one more than the last: it rises though a page is reloaded.
Serial = Annotated[int, Meta(ge=0, le=2**53)]

MOST_WAITING = 20
MOST_WANTED = 20
LARGEST_TO_SEAT = LARGEST_MESSAGE
LARGEST_TO_GM = 2**15
NOTHING = Raw(b"null")


class Intent(Struct, frozen=True, array_like=True):
    """Something that a player asks of the GM's page. Each game defines the `body`."""

    serial: Serial
    body: Raw


class PicturePiece(Struct, frozen=True, array_like=True):
    """A stretch of a picture's data address, from `start`."""

    picture: PictureId
    start: int
    text: str
    last: bool


class ToGm(Struct, frozen=True):
    """`seen` is the serial of the seat's latest view. An intent is sent until it is heard.

    `wants` has the pictures that the view names and the seat lacks, with how much of each it has.
    """

    seen: Serial = 0
    intents: Annotated[tuple[Intent, ...], Meta(max_length=MOST_WAITING)] = ()
    wants: Annotated[dict[PictureId, Annotated[int, Meta(ge=0)]], Meta(max_length=MOST_WANTED)] = {}


class ToSeat(Struct, frozen=True):
    """`heard` is the serial of the last intent dealt with, and `refusal` says why it failed."""

    serial: Serial = 0
    view: Raw = NOTHING
    heard: Serial = 0
    refusal: Text | None = None
    revoked: bool = False
    pieces: tuple[PicturePiece, ...] = ()


class Cadence(Struct, frozen=True):
    """When and at what least sizes a game's messages go.

    A `steady` room sends every message on every beat, changed or not, and all of one size. Its
    traffic then looks the same whoever is doing what.
    """

    steady: bool
    least_to_seat: int
    least_to_gm: int


PACES = {"d2": Cadence(False, 2**10, 2**9), "kq": Cadence(True, 2**13, 2**12)}


def next_serial(now: float, *earlier: int) -> int:
    """Give a serial above all the earlier ones."""
    return max(int(now * 1000), max(earlier) + 1)
