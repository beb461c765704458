"""What the natural die must show for each result, once its roller's modifiers are counted."""

from touban.kq import ladder
from touban.kq.effects import Stat
from touban.kq.ladder import BANDS, Band
from touban.kq.mechanics import checks
from touban.kq.mechanics.checks import ATTACKS, Check, CheckId
from touban.macros.card import Threshold
from touban.text import msg_in

# The keys of the thresholds that one more point of each modifier lowers by one.
MOVED_BY: dict[Stat, tuple[str, ...]] = {
    Stat.INITIAL: ("miss", "graze", "crit", "pursue"),
    Stat.HIT: ("graze",),
    Stat.CRIT: ("crit",),
    Stat.ENCOUNTER: ("encounter",),
}

_FAILS = Threshold("otherwise", msg_in("d200", "Fails"), 1)
_ATTACK = (
    Threshold("absolute", BANDS[Band.ABSOLUTE], ladder.ABSOLUTE_FROM),
    Threshold("miss", BANDS[Band.MISS], ladder.MISS_UP_TO, upwards=False),
    Threshold("graze", BANDS[Band.GRAZE], ladder.HIT_FROM - 1, upwards=False),
    Threshold("crit", BANDS[Band.CRIT], ladder.CRIT_FROM),
    Threshold("otherwise", BANDS[Band.HIT], 1),
)
# What a search or a trap needs is the GM's secret.
_UNMODIFIED: dict[CheckId, tuple[Threshold, ...]] = {
    **dict.fromkeys(ATTACKS, _ATTACK),
    Check.ENCOUNTER: (
        Threshold("encounter", msg_in("d200", "You may ambush"), checks.AMBUSH_FROM),
        Threshold("encounter", msg_in("d200", "You go first"), checks.FIRST_FROM),
        Threshold("encounter", msg_in("d200", "Nobody is seen"), checks.SECOND_UP_TO + 1),
        Threshold("encounter", msg_in("d200", "They go first"), checks.AMBUSHED_UP_TO + 1),
        Threshold("otherwise", msg_in("d200", "They may ambush"), 1),
    ),
    Check.PURSUE: (
        Threshold("pursue", msg_in("d200", "Succeeds"), checks.PURSUE_ABOVE + 1),
        _FAILS,
    ),
    Check.ROB: (
        Threshold("rob", msg_in("d200", "Succeeds"), checks.ROB_FROM),
        Threshold("rob", msg_in("d200", "Succeeds on a teammate"), checks.ROB_TEAMMATE_FROM),
        _FAILS,
    ),
}


def thresholds(check: CheckId, own: dict[Stat, int]) -> tuple[Threshold, ...]:
    """List the faces that a check needs, given the roller's own modifiers."""
    return tuple(
        Threshold(each.key, each.result, each.face - _bonus(each.key, own), each.upwards)
        for each in _UNMODIFIED.get(check, ())
    )


def _bonus(key: str, own: dict[Stat, int]) -> int:
    return sum(bonus for stat, bonus in own.items() if key in MOVED_BY[stat])
