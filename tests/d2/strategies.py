"""Any character, any table settings and any edit."""

from hypothesis import strategies as st

from touban.d2.character import Character, Role
from touban.d2.fight import edits
from touban.d2.fight.moves.table import MOVES
from touban.d2.gear import (
    Adjustment,
    Affects,
    AreaShape,
    Edge,
    Force,
    Gear,
    Heft,
    Shield,
    Technique,
    Trait,
    Weapon,
)
from touban.d2.mechanics.harm import WOUNDS
from touban.d2.riders import Does, OwnRider, When
from touban.d2.settings import Settings
from touban.d2.size import Size
from touban.d2.stats import SPENDABLE, Check, Points, Stats
from touban.d2.statuses.conditions import AILMENTS
from touban.d2.statuses.states import Bar, Condition, OwnCondition, PoolChange, Stance, Status

scores = st.integers(0, 60)
few = st.integers(0, 6)
flags = st.booleans()
points = st.builds(Points, few, few, few, few)
sizes = st.builds(Size, st.integers(1, 12), st.integers(1, 12))
gear = {"name": st.text(max_size=5), "dice": scores, "breaks": few}


def some(strategy, **options):
    return st.lists(strategy, max_size=3, **options).map(tuple)


rounds = st.none() | st.integers(1, 3)
changes = st.builds(
    PoolChange,
    some(st.sampled_from(Check)),
    st.integers(-9, 9),
    st.integers(-100, 100),
    st.integers(-3, 3),
)
own_conditions = st.builds(
    OwnCondition,
    st.sampled_from("abA"),
    some(changes),
    few,
    st.integers(1, 3),
    rounds,
    flags,
    some(st.sampled_from(Bar)),
)
riders = some(
    st.builds(
        OwnRider,
        st.sampled_from(Does),
        st.sampled_from(When),
        st.integers(1, 9),
        flags,
        st.sampled_from(AILMENTS) | own_conditions,
        st.none() | st.integers(1, 5),
        rounds,
        few,
        few,
        change=changes,
    )
)
techniques = st.builds(
    Technique,
    cost=points,
    direct=flags,
    uses_weapon=flags,
    harms=flags,
    affects=st.sampled_from(Affects),
    radius_cm=st.sampled_from([0, 0, 300]),
    range_cm=st.sampled_from([0, 500]),
    area=st.sampled_from(AreaShape),
    riders=riders,
)
weapons = st.builds(
    Weapon,
    riders=riders,
    **gear,
    held=flags,
    hands=st.sampled_from([1, 2]),
    heft=st.sampled_from(Heft),
    edge=st.sampled_from(Edge),
    traits=some(st.sampled_from(Trait), unique=True),
    force=st.sampled_from(Force),
)
characters = st.builds(
    Character,
    name=st.text(max_size=8),
    role=st.sampled_from(Role),
    stats=st.builds(Stats, *[scores] * 6),
    size=sizes,
    weapons=some(weapons),
    shield=st.none() | st.builds(Shield, **gear, held=flags),
    armour=st.builds(Gear, **gear),
    techniques=some(techniques),
    immune_to=some(st.sampled_from(AILMENTS)),
    adjustments=some(st.builds(Adjustment, dice=st.integers(-60, 9), check=st.sampled_from(Check))),
    hp_lost=scores,
    spent=points,
    stance=st.sampled_from(Stance),
    statuses=some(st.sampled_from(Condition).map(Status), unique=True),
    advantage=st.integers(-9, 9),
)
table_settings = st.builds(
    Settings,
    flat_combat_move=flags,
    breather_multiplies=flags,
    spending_shrinks_pools=flags,
    gear_replaces_stat=flags,
    advantage_on_every_roll=flags,
)
amounts = st.integers(0, 700) | st.integers(0, 20)
any_conditions = st.sampled_from(Condition) | own_conditions
makes = st.builds(
    edits.Make,
    st.sampled_from([*MOVES, "technique.0"]) | st.sampled_from(["attack", "charge", "technique.0"]),
    st.just(Points()) | points,
    st.none() | st.integers(0, 2),
    flags,
    st.none() | scores,
)
EDITS = {
    edits.TakeHit: (amounts, st.sampled_from(Edge), st.sampled_from([WOUNDS, ()]), flags),
    edits.LoseHp: (amounts,),
    edits.Heal: (amounts,),
    edits.SetHp: (amounts,),
    edits.Fall: (amounts, scores),
    edits.Spend: (points,),
    edits.SetReserve: (st.sampled_from(SPENDABLE), scores),
    edits.SetCondition: (any_conditions, few),
    edits.SetRounds: (any_conditions, st.integers(1, 3)),
    edits.Qualify: (any_conditions, flags, st.text(max_size=2)),
    edits.SetAdvantage: (st.integers(-3, 3), some(st.sampled_from(Check))),
    edits.SetCountdown: (st.integers(1, 3),),
    edits.HoldWeapon: (few, flags),
    edits.HoldShield: (flags,),
    edits.Bandage: (),
    edits.Stabilise: (),
    edits.DeathSave: (),
    edits.RollMovement: (),
    edits.RecoverFully: (),
}
own_edits = st.one_of(makes, *(st.builds(kind, *values) for kind, values in EDITS.items()))
