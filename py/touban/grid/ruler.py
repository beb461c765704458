"""Tiles turned into metres: distance and reach over open ground."""

from fractions import Fraction
from functools import cached_property, lru_cache
from math import isqrt
from typing import TypeAlias

from msgspec import Struct

from touban.grid.tiles import Box, Step

# True distances are irrational, so they are cut to this part of a tile.
PARTS = 100

Length: TypeAlias = Fraction | int  # In metres


@lru_cache(maxsize=256)
def metres_of(centimetres: int | Fraction) -> Length:
    """Turn centimetres into metres: a whole number where it is one, which is far quicker."""
    return Fraction(centimetres, 100) if centimetres % 100 else centimetres // 100


class Ruler(Struct, frozen=True, dict=True):
    tile_metres: Fraction = Fraction(1)
    true_diagonals: bool = False

    @cached_property
    def _tile_ratio(self) -> tuple[int, int]:
        return self.tile_metres.as_integer_ratio()

    def length(self, parts: int) -> Length:
        """Turn hundredths of a tile into metres."""
        tile, per = self._tile_ratio
        return metres_of(parts * tile if per == 1 else Fraction(parts * tile, per))

    def distance(self, first: Box, second: Box) -> Length:
        """Between the nearest tiles, so neighbours are one tile apart."""
        return self.length(self.parts(first.offset(second)))

    def reaches(self, origin: Box, target: Box, metres: Length) -> bool:
        """Neighbours are always in reach, however large a tile or long a diagonal is."""
        across, down = offset = origin.offset(target)
        if -1 <= across <= 1 and -1 <= down <= 1:
            return True
        # Cross-multiplied: this runs for every token at every step of a move.
        (tile, per), (reach, in_parts) = self._tile_ratio, metres.as_integer_ratio()
        return self.parts(offset) * tile * in_parts <= reach * per * PARTS

    def whole_tiles(self, metres: Length) -> int:
        """How many tiles a push or a lunge covers: never none."""
        return max(1, metres // self.tile_metres)

    def parts(self, offset: Step) -> int:
        """Measure an offset in hundredths of a tile."""
        across, down = offset
        if self.true_diagonals:
            return isqrt((across * across + down * down) * PARTS * PARTS)
        across, down = abs(across), abs(down)
        return (across if across > down else down) * PARTS
