"""What a table decides where the rulebook does not. The defaults are our rulings."""

from enum import StrEnum, auto
from typing import Annotated

from msgspec import Meta, Struct

from touban.kq.effects import Count, Effects

MAX_LEVEL = 5
MAX_PLAYERS = 500
MAX_ROUNDS = 999
DIE = 200
QUORUM_PERCENT = 80  # Of the living, whose orders start a round


class Attribute(StrEnum):
    STRENGTH = auto()  # 力量
    AGILITY = auto()  # 敏捷
    INTELLECT = auto()  # 智力
    VITALITY = auto()  # 体力
    LUCK = auto()  # 运气


class AttributeBonus(Struct, frozen=True, forbid_unknown_fields=True):
    """All that one level of an attribute gives. Level 0 also serves negative levels."""

    attribute: Attribute
    level: Annotated[int, Meta(ge=0, le=MAX_LEVEL)]
    effects: Effects


class Settings(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    multiply_base_defence_only: bool = False
    graze_is_a_tenth: bool = False
    attribute_bonuses: Annotated[
        tuple[AttributeBonus, ...], Meta(max_length=len(Attribute) * (MAX_LEVEL + 1))
    ] = ()
    slots_per_character: bool = False
    one_secret_skill_a_game: bool = False  # The secret skills exclude each other across the table.
    flee_threshold: Annotated[int, Meta(ge=0, le=DIE)] = 0  # At 0, fleeing needs no roll.
    cp_per_fight: bool = False
    players: Annotated[int, Meta(ge=1, le=MAX_PLAYERS)] = 13
    rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] = 18
    hp_recovery: Count = 0
    sp_recovery: Count = 0


def quorum(living: int) -> int:
    """Count the orders that start a round, rounding up."""
    return -(-living * QUORUM_PERCENT // 100)
