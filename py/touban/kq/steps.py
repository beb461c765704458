"""The steps of an order. They name things as their player knows them, never by the game's ids."""

from collections.abc import Iterable
from enum import StrEnum, auto
from itertools import count
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct
from msgspec.structs import replace

from touban.kq.effects import MAX_AMOUNT, Count, Name

MAX_STEPS = 40
MAX_DETAIL = 200
MAX_CHOICES = 20

Row = TypeVar("Row", bound=Any)


class Verb(StrEnum):
    """Something that a player can do, or order. `PRICES` lists those that have a cost."""

    MOVE = auto()  # 移动
    SEARCH = auto()  # 探索
    HIDE = auto()  # 隐藏
    FOLLOW = auto()  # 跟随: go wherever a teammate goes today
    CARRY = auto()  # 背人
    BLOCKADE = auto()  # 封锁
    LIFT_BLOCKADE = auto()
    SET_TRAP = auto()
    OTHER = auto()  # Free words, for the GM
    TALK = auto()
    WAIT = auto()
    ATTACK = auto()  # 攻击
    AMBUSH = auto()  # 偷袭
    ASSIST = auto()
    BETRAY = auto()  # 同队攻击
    ROB = auto()  # 抢劫
    CHANGE_ROW = auto()
    FLEE = auto()  # 逃跑
    PURSUE = auto()  # 追击
    DODGE = auto()
    DEFEND = auto()
    COVER_DODGE = auto()
    COVER_DEFEND = auto()
    USE_ITEM = auto()  # 使用道具
    EQUIP = auto()
    UNEQUIP = auto()
    RELOAD = auto()
    PICK_UP = auto()
    RECOVER = auto()
    LOOT_BODY = auto()
    GIVE = auto()
    DROP = auto()  # 丢弃
    STASH = auto()  # 藏匿
    POISON = auto()  # 下毒
    TEAM_UP = auto()
    LEAVE_TEAM = auto()
    SHARE_MAP = auto()
    DISARM = auto()


class Compass(StrEnum):
    NORTH = auto()
    NORTH_EAST = auto()
    EAST = auto()
    SOUTH_EAST = auto()
    SOUTH = auto()
    SOUTH_WEST = auto()
    WEST = auto()
    NORTH_WEST = auto()


class Proviso(StrEnum):
    """A step's condition. `MET` waits all day for its moment; the others are judged in turn."""

    MET = auto()
    ALONE = auto()
    HURT = auto()


class OrderStep(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One line of an order: an action, or else the skill or talent with the key `ability`.

    `to` names an area, or else `way` an exit: the `nth`, if several lead that way. `choices`
    holds the command's other fields, as pairs of a field and a value. `detail` is free words.
    """

    action: Verb | None = None
    ability: Name = ""
    detail: Annotated[str, Meta(max_length=MAX_DETAIL)] = ""
    secret: bool = False
    id: Count = 0
    to: Name = ""
    way: Compass | None = None
    nth: Count = 0
    target: Name = ""
    item: Name = ""
    spot: Name = ""
    choices: Annotated[tuple[tuple[Name, Name], ...], Meta(max_length=MAX_CHOICES)] = ()
    only_if: Proviso | None = None

    @property
    def on_call(self) -> bool:
        """Tell whether it waits for something to happen, and so holds up no later step."""
        return self.only_if is Proviso.MET or self.action is Verb.FOLLOW

    def chosen(self, field: str) -> tuple[str, ...]:
        """List the values that the step gives a field of its command."""
        return tuple(value for name, value in self.choices if name == field)


def numbered(rows: Iterable[Row], above: int = 0) -> tuple[Row, ...]:
    """Give each step, talent, effect or item that lacks an id of its own the next free one.

    Number a list before changing it, and each row keeps the id by which it was shown. Starting
    `above` the ids that were ever given keeps a stale command from reaching a new row.
    """
    rows = tuple(rows)
    taken = {row.id for row in rows}
    free = (each for n in count(above) if (each := n % MAX_AMOUNT + 1) not in taken)
    found: dict[int, Row] = {}
    for row in rows:
        row = row if row.id and row.id not in found else replace(row, id=next(free))
        found[row.id] = row
    return tuple(found.values())
