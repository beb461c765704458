"""Pictures go to a seat in pieces, as it asks for them. It gets only those that its view names."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from msgspec import Raw

from touban.errors import InputError
from touban.link.live.messages import MOST_WANTED, PicturePiece
from touban.saves.limits import MAX_PICTURE_BYTES
from touban.saves.pictures import check_picture, named_in

# Of pictures in one message. More would hold up a slow phone, and the turn with it.
_MOST_CHARACTERS = 80_000


def pieces_for(
    wants: Mapping[str, int], view: Raw, address_of: Callable[[str], str | None]
) -> Iterator[PicturePiece]:
    """Cut the next pieces of the wanted pictures, as many as one message holds."""
    room = _MOST_CHARACTERS
    for id in named_in(bytes(view)) if wants else ():
        if room and id in wants and (address := address_of(id)):
            start = wants[id]
            if text := address[start : start + room]:
                room -= len(text)
                yield PicturePiece(id, start, text, start + len(text) == len(address))


class SeatPictures:
    """A seat's pictures. None is stored: after a reload the seat asks again."""

    def __init__(self, show: Callable[[str, str], object]) -> None:
        self._show = show
        self._begun: dict[str, str] = {}
        self._done: set[str] = set()

    def wants(self, view: Raw) -> dict[str, int]:
        lacking = (id for id in named_in(bytes(view)) if id not in self._done)
        return {id: len(self._begun.get(id, "")) for id in islice(lacking, MOST_WANTED)}

    def take(self, pieces: Iterable[PicturePiece], view: Raw) -> None:
        """Add the pieces that were wanted, and show each picture that is then whole and sound."""
        for piece in pieces:
            id = piece.picture
            if self.wants(view).get(id) == piece.start:
                self._begun[id] = self._begun.get(id, "") + piece.text
                if piece.last or piece.start > MAX_PICTURE_BYTES:
                    self._done.add(id)
                    with suppress(InputError):
                        check_picture(id, address := self._begun.pop(id))
                        self._show(id, address)
