"""A character's numbers against their limits, for a sheet or a row of the GM's roster."""

from fractions import Fraction

from msgspec import Struct

from touban.kq.character import Character, exact
from touban.kq.effects import Stat
from touban.kq.mechanics.costs import carry_limit
from touban.kq.mechanics.health import max_hp, max_sp
from touban.kq.mechanics.modifiers import value
from touban.kq.settings import Settings


class Gauge(Struct, frozen=True):
    now: int | Fraction
    most: int | Fraction


def gauges(character: Character, settings: Settings) -> dict[str, Gauge]:
    """By the name of the character's field."""
    return {
        "hp": Gauge(exact(character.hp), exact(max_hp(character, settings))),
        "sp": Gauge(character.sp, max_sp(character, settings)),
        "ap": Gauge(character.ap, max(0, value(character, settings, Stat.AP))),
        "cp": Gauge(character.cp, max(0, value(character, settings, Stat.CP))),
        "satiety": Gauge(exact(character.satiety), value(character, settings, Stat.SATIETY_CAP)),
        "load": Gauge(exact(character.load), exact(carry_limit(character, settings))),
    }
