"""Where the rulebook can be read in two ways, the reading that one table plays by."""

from fractions import Fraction
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from touban.d2.stats import Record, Tagged
from touban.dice.rolls import Outcome, Procedure
from touban.grid.ruler import Ruler
from touban.text import Text

MAX_STANCE_BREAK = 1000
MIN_TILE_CM = 10
MAX_TILE_CM = 1000


class Settings(Record, frozen=True, dict=True):
    speed_bonus_percent: Literal[125, 150] = 125
    flat_combat_move: bool = False
    never_below_chip: bool = False
    breather_multiplies: bool = False
    stance_break: Annotated[int, Meta(ge=0, le=MAX_STANCE_BREAK)] = 15
    surprise_divisor: Literal[15, 5] = 15
    spending_shrinks_pools: bool = False
    gear_replaces_stat: bool = False
    advantage_on_every_roll: bool = False
    tile_cm: Annotated[int, Meta(ge=MIN_TILE_CM, le=MAX_TILE_CM)] = 100
    true_diagonals: bool = False
    grapple_size_gap: Literal[2, 1] = 2
    sure_grapple_needs_hit: bool = False

    @cached_property
    def speed_bonus(self) -> Fraction:
        return Fraction(self.speed_bonus_percent, 100)

    @cached_property
    def tile_metres(self) -> Fraction:
        return Fraction(self.tile_cm, 100)

    @cached_property
    def ruler(self) -> Ruler:
        return Ruler(self.tile_metres, self.true_diagonals)


class Adopt(Tagged, frozen=True):
    """Play by these settings from now on."""

    settings: Settings


def adopt(_former: Settings, command: Adopt) -> Procedure[Outcome[Settings, Text]]:
    """Change the table's settings, which takes no dice."""
    yield from ()
    return Outcome(command.settings)
