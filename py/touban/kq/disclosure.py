"""What a player may know of their own character and of the table's settings.

Everything that reaches a player is copied through `LISTED`, so a new field stays with the GM
until it is named there.
"""

from functools import lru_cache
from typing import Any, TypeVar, cast

from msgspec import Struct

from touban.kq.build import Build
from touban.kq.character import Character, Usage
from touban.kq.effects import Buff, Effect, Power, Recipient, Stat, Talent
from touban.kq.items import Item
from touban.kq.settings import AttributeBonus, Settings

Listed = TypeVar("Listed", bound=Struct)

_IN_UNHEARD_ROLLS = (Stat.INITIAL, Stat.ENCOUNTER, Stat.TRAP_MET)

LISTED: dict[type[Struct], tuple[str, ...]] = {
    Character: (
        *("name", "build", "talents", "hp", "sp", "ap", "cp", "satiety", "hunger", "wounds"),
        *("poisoned", "loses_turn", "loses_response", "last_damage", "items", "armed"),
    ),
    Build: ("attributes", "skills", "discounts", "grade"),
    Usage: ("key", "this_round", "last_round", "this_game"),
    Talent: ("name", "grade", "power", "note", "skill", "id"),
    Power: ("effects", "sp", "buffs", "per_round", "per_game", "gain_hp", "gain_ap"),
    Buff: ("key", "effects", "spent_by", "when", "charges", "clock", "stacks", "name", "rank"),
    Effect: ("stat", "amount", "when", "reach", "cancels", "id"),
    Item: (
        *("name", "kind", "id", "count", "weight", "slot", "attack", "defence", "durability"),
        *("two_handed", "loaded", "capacity", "ammunition", "recoverable", "hp", "sp", "satiety"),
        *("cures_poison", "cures_wounds", "bound", "effects", "buffs", "note"),
    ),
    Settings: (
        *("multiply_base_defence_only", "graze_is_a_tenth", "attribute_bonuses", "players"),
        *("slots_per_character", "one_secret_skill_a_game", "flee_threshold", "cp_per_fight"),
        *("rounds", "hp_recovery", "sp_recovery"),
    ),
    AttributeBonus: ("attribute", "level", "effects"),
}


def disclosed(value: Listed) -> Listed:
    """Build the copy of a character, item or settings that its player may be shown.

    It holds no secret buff at any depth, and no poison that the player has not found.
    """
    return cast(Listed, _disclosed(value))


@lru_cache(maxsize=1024)
def _disclosed(value: Struct) -> Struct:
    kind = next(each for each in type(value).__mro__ if each in LISTED)
    fields = {name: _copy(getattr(value, name)) for name in LISTED[kind]}
    return kind(**fields, **_once_learned(value))


def _copy(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(_copy(each) for each in value if not (isinstance(each, Buff) and each.secret))
    return disclosed(value) if isinstance(value, Struct) else value


def _once_learned(value: Struct) -> dict[str, object]:
    """Give the fields of which a player knows only a part."""
    if isinstance(value, Item):
        return dict.fromkeys(("poisoned", "poison_known"), value.poisoned and value.poison_known)
    if isinstance(value, Character):
        unfelt = {talent.key for talent in value.talents if _used_unawares(talent.power)}
        return {"uses": tuple(disclosed(use) for use in value.uses if use.key not in unfelt)}
    return {}


def _used_unawares(power: Power) -> bool:
    """Tell whether a trap or a neighbour that its holder never notices can take a passive's use."""
    return power.sp is None and any(
        effect.reach is Recipient.OTHERS or effect.stat in _IN_UNHEARD_ROLLS
        for effect in power.effects
    )
