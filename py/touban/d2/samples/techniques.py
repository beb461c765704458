"""Techniques to start from, named in the reader's language. The book lists none; these are ours."""

from msgspec.structs import replace

from touban.d2.gear import Affects, AreaShape, Force, Technique
from touban.d2.riders import Does, OwnRider, When
from touban.d2.stats import DAMAGE, DEFENCE, Check, Points, Stat
from touban.d2.statuses.states import Bar, Condition, OwnCondition, PoolChange
from touban.text import Translator, msg_in

_ON_AN_ALLY = Technique(affects=Affects.ALLIES, range_cm=600, most_targets=1)


def starter_techniques(word: Translator) -> dict[str, Technique]:
    """Build one technique for each kind of rider, target and shape."""
    hexed = OwnCondition(
        word(msg_in("starter", "Hexed")),
        (PoolChange(DAMAGE, dice=-3),),
        tick_dice=2,
        rounds=3,
        bars=(Bar.REACTING,),
    )
    return {
        "heal": replace(
            _ON_AN_ALLY,
            name=word(msg_in("starter", "Healing light")),
            cost=Points(magic=5),
            riders=(
                OwnRider(Does.HEAL, dice=10),
                OwnRider(Does.REMOVE, condition=Condition.BLEEDING),
            ),
        ),
        "bless": Technique(
            word(msg_in("starter", "Blessing")),
            Points(magic=6),
            radius_cm=400,
            affects=Affects.ALLIES,
            area=AreaShape.AROUND,
            riders=(
                OwnRider(Does.GRANT, rounds=3, change=PoolChange((Check.HIT, *DEFENCE), dice=3)),
            ),
        ),
        "focus": Technique(
            word(msg_in("starter", "Inner focus")),
            Points(physical=4),
            rolls=Force.PHYSICAL,
            affects=Affects.SELF,
            riders=(OwnRider(Does.RESTORE, dice=2, stat=Stat.PRECISION),),
        ),
        "venom": Technique(
            word(msg_in("starter", "Venomed strike")),
            Points(physical=3),
            rolls=Force.PHYSICAL,
            deals=Force.PHYSICAL,
            uses_weapon=True,
            most_targets=1,
            riders=(OwnRider(Does.GIVE, When.MARGIN, 5, condition=Condition.POISONED, rounds=2),),
        ),
        "gust": Technique(
            word(msg_in("starter", "Gust")),
            Points(magic=4),
            skips_hit=True,
            radius_cm=400,
            harms=False,
            area=AreaShape.CONE,
            riders=(
                OwnRider(Does.PUSH, When.MARGIN, metres=2),
                OwnRider(Does.GIVE, When.MARGIN, 10, condition=Condition.PRONE),
            ),
        ),
        "hex": Technique(
            word(msg_in("starter", "Hex")),
            Points(magic=4),
            skips_hit=True,
            harms=False,
            range_cm=1000,
            most_targets=1,
            riders=(OwnRider(Does.GIVE, When.MARGIN, condition=hexed),),
        ),
    }
