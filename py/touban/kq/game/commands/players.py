"""What a player can do. `actor` and `target` are player ids; `adjust` is the GM's own RP change."""

from typing import Literal, TypeAlias

from msgspec import Struct

from touban.kq.body import BodyPart
from touban.kq.effects import Amount, Count, Name, Note, PlusHundredths, Quantity
from touban.kq.items import TRAP_DAMAGE, TRAP_EVADE, TRAP_TRIGGER
from touban.kq.ladder import Band

Response: TypeAlias = Literal["standing", "none", "dodge", "defend", "cover_defend", "cover_dodge"]


class Command(Struct, frozen=True, tag=True, tag_field="do"):
    """Anything that `perform` takes."""


class Act(Command, frozen=True):
    """Anything that a player does. A skill's own commands are beside its row."""

    actor: int

    @property
    def needs_fight(self) -> bool:
        """Tell whether what its fields ask for is only possible in a meeting."""
        return False


class Move(Act, frozen=True):
    """移动, paid for area by area, and ended early by any meeting."""

    to: int
    companions: tuple[int, ...] = ()
    force: bool = False
    adjust: Amount = 0


class Carry(Act, frozen=True):
    """背人"""

    target: int
    to: int
    companions: tuple[int, ...] = ()
    force: bool = False
    adjust: Amount = 0


class Search(Act, frozen=True):
    """探索"""

    spot: str = ""
    adjust: Amount = 0


class Hide(Act, frozen=True):
    """隐藏"""


class Blockade(Act, frozen=True):
    """封锁 the exit to a neighbouring area."""

    to: int


class LiftBlockade(Act, frozen=True):
    pass


class SetTrap(Act, frozen=True):
    name: Name = ""
    trigger: Count = TRAP_TRIGGER
    evade: Count = TRAP_EVADE
    damage: PlusHundredths = TRAP_DAMAGE
    item: int | None = None


class Equip(Act, frozen=True):
    item: int
    off_hand: bool = False


class Unequip(Act, frozen=True):
    item: int


class Use(Act, frozen=True):
    """使用道具: eat, take medicine, or do that for someone else."""

    item: int
    target: int | None = None


class Give(Act, frozen=True):
    item: int
    target: int
    count: Quantity | None = None


class Drop(Act, frozen=True):
    item: int
    count: Quantity | None = None


class Stash(Act, frozen=True):
    """藏匿"""

    item: int
    spot: str = ""
    needs: Count = 100


class PickUp(Act, frozen=True):
    thing: int


class Recover(Act, frozen=True):
    """回收 a thrown weapon."""

    thing: int


class LootBody(Act, frozen=True):
    target: int
    item: int


class Poison(Act, frozen=True):
    """下毒. `using` is the poison, if the table keeps count of it."""

    item: int
    using: int | None = None


class Reload(Act, frozen=True):
    item: int


class OtherAction(Act, frozen=True):
    """其他: anything that the GM prices and describes."""

    text: Note
    points: Count = 1
    secret: bool = False


class TeamUp(Act, frozen=True):
    """组队"""

    target: int


class LeaveTeam(Act, frozen=True):
    pass


class ShareMap(Act, frozen=True):
    target: int
    both_ways: bool = True
    with_traps: bool = False


class Rob(Act, frozen=True):
    """抢劫. With no item named, one is drawn at random. Item 0 is one that is not there."""

    target: int
    item: int | None = None


class Strike(Act, frozen=True):
    """What all attacks have in common. Weapon 0 is an empty hand. The `gm_` fields overrule."""

    target: int
    parts: tuple[BodyPart, ...] = ()
    weapon: int | None = None
    second_weapon: int | None = None
    skills: tuple[str, ...] = ()
    defender_skills: tuple[str, ...] = ()
    more_targets: tuple[int, ...] = ()
    second_parts: tuple[BodyPart, ...] = ()
    gm_initial: Amount | None = None
    gm_modified: Amount | None = None
    gm_band: Band | None = None
    gm_damage: PlusHundredths | None = None


class OpenStrike(Strike, frozen=True):
    """An attack that can be answered. `shown_target` is a feint; 0 names nobody.

    Those of `more_targets` who are neither `dodging` nor `defending` follow their standing orders.
    """

    response: Response = "standing"
    coverer: int | None = None
    dodging: tuple[int, ...] = ()
    defending: tuple[int, ...] = ()
    shown_target: int | None = None


class Attack(OpenStrike, frozen=True):
    """攻击"""


class Assist(OpenStrike, frozen=True):
    """援护攻击"""


class Ambush(Strike, frozen=True):
    """偷袭"""


class Betray(Strike, frozen=True):
    """同队攻击"""


class Declare(Act, frozen=True):
    """Announce an attack, so that the fight can wait for the defender's answer."""

    target: int
    parts: tuple[BodyPart, ...] = ()
    shown_target: int | None = None
    shown_parts: tuple[BodyPart, ...] = ()


class ChangeRow(Act, frozen=True):
    row: int


class Talk(Act, frozen=True):
    """交涉: give up the turn. When everyone has, the fight is over."""


class Wait(Act, frozen=True):
    """Give up the turn, and offer no peace."""


class Flee(Act, frozen=True):
    """逃跑"""

    to: int
    adjust: Amount = 0


class Pursue(Act, frozen=True):
    """追击"""

    follow_trail: bool = True
    adjust: Amount = 0


class UseSkill(Act, frozen=True):
    """A skill that takes no choice."""

    skill: str
