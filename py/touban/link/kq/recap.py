"""A finished game's recap on its way to a seat, in pieces that fit what its message has left."""

import zlib

from msgspec import json
from msgspec.structs import replace

from touban.link.kq.seats import RecapPiece, SeatView
from touban.link.live.sealing import OVERHEAD, pack

_BESIDE_THE_VIEW = 400  # Bytes, for the message's serials and a refusal
_SHORTEST_PIECE = 100
_MOST_COMPRESSION = 4


def with_piece(view: SeatView, recap: str, start: int, size: int) -> SeatView:
    """Add the recap from `start`, as much of it as leaves the seat's message within `size`."""
    mark, length = zlib.crc32(json.encode(recap)), size * _MOST_COMPRESSION
    while True:
        end = start + length
        longer = replace(view, recap=RecapPiece(mark, start, recap[start:end], end >= len(recap)))
        if length <= _SHORTEST_PIECE or len(pack(longer)) + OVERHEAD + _BESIDE_THE_VIEW <= size:
            return longer
        length = length * 3 // 4


def gathered(had: RecapPiece | None, piece: RecapPiece) -> RecapPiece:
    """Give the start of a recap as far as a seat has it, once this piece has come."""
    if had is None or had.mark != piece.mark:
        had = RecapPiece(piece.mark, 0, "", last=False)
    if had.last or piece.start != len(had.text):
        return had
    return replace(had, text=had.text + piece.text, last=piece.last)
