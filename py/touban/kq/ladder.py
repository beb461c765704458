"""How a d200 becomes a miss, a graze, a hit or a crit."""

from enum import StrEnum, auto
from fractions import Fraction

from touban.kq.settings import DIE, Settings
from touban.text import msg_in

MISS_UP_TO = 5
HIT_FROM = 100
CRIT_FROM = 190
ABSOLUTE_FROM = 198


class Band(StrEnum):
    MISS = auto()  # 绝对丢失
    GRAZE = auto()  # 擦伤
    HIT = auto()  # 命中
    CRIT = auto()  # 暴击
    ABSOLUTE = auto()  # 绝对暴击

    @property
    def hits(self) -> bool:
        """Tell whether it is a hit or better."""
        return self not in (Band.MISS, Band.GRAZE)


BANDS = {
    Band.MISS: msg_in("kq", "Miss"),
    Band.GRAZE: msg_in("kq", "Graze"),
    Band.HIT: msg_in("kq", "Hit"),
    Band.CRIT: msg_in("kq", "Crit"),
    Band.ABSOLUTE: msg_in("kq", "Absolute crit"),
}
BAND_PERCENT = {Band.MISS: 0, Band.GRAZE: -90, Band.HIT: 0, Band.CRIT: 30, Band.ABSOLUTE: 50}


def band(die: int, initial: int, modified: int, crit: int = 0, *, forced: bool = False) -> Band:
    """Give an attack's result. `modified` is net of evasion; a `forced` hit cannot graze."""
    if die >= ABSOLUTE_FROM:
        return Band.ABSOLUTE
    if initial <= MISS_UP_TO:
        return Band.MISS
    if modified < HIT_FROM and not forced:
        return Band.GRAZE
    return Band.CRIT if initial >= CRIT_FROM - crit else Band.HIT


def multiplier(result: Band, percent: int, settings: Settings) -> Fraction:
    """Give an attack's 攻击倍率, from the attacker's percentage before the result is counted."""
    if result is Band.MISS:
        return Fraction()
    if result is Band.GRAZE and settings.graze_is_a_tenth:
        return Fraction(max(0, percent), 1000)
    return Fraction(max(0, percent + BAND_PERCENT[result]), 100)


def faces(initial: int, hit: int, crit: int = 0) -> dict[Band, range]:
    """Give the faces of the die for each result. `hit` is net of the target's evasion."""

    def edge(face: int, floor: int) -> int:
        return min(ABSOLUTE_FROM, max(floor, face))

    graze_from = edge(MISS_UP_TO + 1 - initial, 1)
    hit_from = edge(HIT_FROM - initial - hit, graze_from)
    crit_from = edge(CRIT_FROM - crit - initial, hit_from)
    edges = (1, graze_from, hit_from, crit_from, ABSOLUTE_FROM, DIE + 1)
    return {result: range(edges[step], edges[step + 1]) for step, result in enumerate(Band)}
