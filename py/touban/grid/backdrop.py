"""The picture under a grid."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from touban.pictures import PictureId

_MOST = 1_000_000

_Offset: TypeAlias = Annotated[int, Meta(ge=-_MOST, le=_MOST)]
_Length: TypeAlias = Annotated[int, Meta(ge=1, le=_MOST)]


class Backdrop(Struct, frozen=True, forbid_unknown_fields=True):
    """A picture, and where it lies on the board in hundredths of a tile."""

    picture: PictureId
    width: _Length
    height: _Length
    x: _Offset = 0
    y: _Offset = 0
