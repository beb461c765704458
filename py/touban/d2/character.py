"""One d2 character, and what follows directly from the numbers on its sheet."""

from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, TypeAlias, TypeVar

from msgspec import Meta
from msgspec.structs import force_setattr, replace

from touban.d2.gear import UNARMED, Adjustment, Gear, Item, RowId, Shield, Technique, Weapon
from touban.d2.heard import Heard
from touban.d2.size import Size
from touban.d2.stats import MAX_STAT, Check, Name, Notes, Points, Record, Score, Stat, Stats
from touban.d2.statuses.states import (
    MAX_OWN_CONDITIONS,
    MAX_STATUSES,
    AnyCondition,
    Condition,
    Fate,
    Life,
    OwnCondition,
    Stance,
    Status,
    key_of_name,
    lasts,
    most_layers,
)
from touban.d2.turn import OwnTurn
from touban.pictures import PictureId
from touban.text import Text, msg, msg_in

HP_PER_VITALITY = 10
MAX_HP = HP_PER_VITALITY * MAX_STAT
LOW_HP_DIVISOR = 10  # Below this part of its maximum, HP is low.
MAJOR_WOUND_DIVISOR = 3
LOAD_A_VITALITY, LOAD_A_PHYSICAL = 2, 4  # Kilograms
MAX_ROWS = 200
MAX_HANDS = 12
MAX_ADVANTAGE_LAYERS = 9  # Opposite layers cancel before the cap of three, so more can matter.

_ROWS = ("weapons", "techniques", "inventory", "adjustments")
_GONE = (Life.OUT, Life.DEAD)
_DYING = (Life.DYING, Life.COUNTDOWN)
_MOUNTED = Stance.MOUNTED  # Asked at every step of a fight, and an enum is slow to look into

Layers: TypeAlias = Annotated[int, Meta(ge=-MAX_ADVANTAGE_LAYERS, le=MAX_ADVANTAGE_LAYERS)]
Row = TypeVar("Row", Weapon, Technique, Item, Adjustment)


class Role(StrEnum):
    PLAYER = "player"
    SPECIAL_NPC = "special_npc"  # 特殊NPC
    NPC = "npc"  # Makes no death saves.


ROLE_NAMES = {
    Role.PLAYER: msg("Player character"),
    Role.SPECIAL_NPC: msg("Special NPC"),
    Role.NPC: msg("Ordinary NPC"),
}


def _numbered(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    """Give a new id to each row whose id an earlier one has. Rows made without go by place."""
    if len({row.id for row in rows}) == len(rows):
        return rows
    by_id: dict[int, Row] = {}
    for row in rows:
        unused = max(each.id for each in (*rows, *by_id.values())) + 1
        kept = replace(row, id=unused) if row.id in by_id else row
        by_id[kept.id] = kept
    return tuple(by_id.values())


@lru_cache(maxsize=256)
def _lists_one_twice(statuses: tuple[Status, ...]) -> bool:
    return len({str(each.condition) for each in statuses}) < len(statuses)


class Character(Record, frozen=True):
    """Losses are stored and what remains is derived, so editing a stat never leaves them stale."""

    name: Name = ""
    role: Role = Role.PLAYER
    stats: Stats = Stats()
    evasion: Score | None = None  # In place of speed
    size: Size = Size()
    mount_size: Size = Size(4, 4)
    flies: bool = False
    hands: Annotated[int, Meta(ge=0, le=MAX_HANDS)] = 2
    weapons: Annotated[tuple[Weapon, ...], Meta(max_length=MAX_ROWS)] = ()
    shield: Shield | None = None
    armour: Gear = Gear()
    magic_armour: Gear = Gear()
    inventory: Annotated[tuple[Item, ...], Meta(max_length=MAX_ROWS)] = ()
    techniques: Annotated[tuple[Technique, ...], Meta(max_length=MAX_ROWS)] = ()
    adjustments: Annotated[tuple[Adjustment, ...], Meta(max_length=MAX_ROWS)] = ()
    notes: Notes = ""
    hp_lost: Annotated[int, Meta(ge=0, le=MAX_HP)] = 0
    spent: Points = Points()
    stance: Stance = Stance.NONE
    statuses: Annotated[tuple[Status, ...], Meta(max_length=MAX_STATUSES)] = ()
    advantage: Layers = 0
    advantage_also: Annotated[tuple[Check, ...], Meta(max_length=len(Check))] = ()
    move_roll: Score = 0  # This fight's 1d(speed); 0 until it is rolled
    fate: Fate = Fate()
    own_turn: OwnTurn = OwnTurn()
    ids_retired: RowId = 0  # No new row takes an id below this.
    own_conditions: Annotated[tuple[OwnCondition, ...], Meta(max_length=MAX_OWN_CONDITIONS)] = ()
    immune_to: Annotated[tuple[Condition, ...], Meta(max_length=len(Condition))] = ()
    immune_to_own: Annotated[tuple[Name, ...], Meta(max_length=MAX_OWN_CONDITIONS)] = ()
    id: Name = ""  # Lasts through renaming, and travels in codes. Version 1 had none.
    heard: Heard = Heard()
    picture: PictureId = ""

    def __post_init__(self) -> None:
        if self.statuses and _lists_one_twice(self.statuses):
            raise ValueError("a condition is listed twice")
        if self.techniques or self.inventory or self.adjustments or len(self.weapons) > 1:
            for field in _ROWS:
                if len(rows := getattr(self, field)) > 1:
                    force_setattr(self, field, _numbered(rows))

    @property
    def label(self) -> Text | str:
        return self.name or msg_in("d2", "Unnamed")

    def reserve(self, stat: Stat) -> int:
        """Give the points of a stat that are left to spend."""
        return max(0, self.stats[stat] - self.spent[stat])

    @property
    def max_hp(self) -> int:
        """The most HP that it can have, which falls with the vitality that it spends."""
        vitality = self.stats.vitality - self.spent.vitality
        return HP_PER_VITALITY * vitality if vitality > 0 else 0

    @property
    def hp(self) -> int:
        left = HP_PER_VITALITY * (self.stats.vitality - self.spent.vitality) - self.hp_lost
        return left if left > 0 else 0

    @property
    def low_on_hp(self) -> bool:
        """Whether so little HP is left that every pool shrinks."""
        return LOW_HP_DIVISOR * self.hp < self.max_hp

    @property
    def major_wound(self) -> int:
        """The least damage that is over a third of maximum HP."""
        return self.max_hp // MAJOR_WOUND_DIVISOR + 1

    @property
    def gone(self) -> bool:
        """Whether it is dead, or an ordinary NPC who is out of the fight."""
        return self.fate.life in _GONE

    @property
    def dying(self) -> bool:
        """Whether it is making death saves or in the countdown."""
        return self.fate.life in _DYING

    @property
    def footprint(self) -> Size:
        """The size that it takes up, which for a rider is its mount's."""
        return self.mount_size if self.stance is _MOUNTED else self.size

    @property
    def max_load(self) -> int:
        """The most kilograms that it can carry (負重)."""
        return LOAD_A_VITALITY * self.stats.vitality + LOAD_A_PHYSICAL * self.stats.physical

    @property
    def load(self) -> Fraction:
        """The kilograms of its gear and inventory."""
        gear = (*self.weapons, self.shield or Gear(), self.armour, self.magic_armour)
        carried = sum(item.quantity * item.grams for item in self.inventory)
        return Fraction(carried + sum(piece.grams for piece in gear), 1000)

    @property
    def encumbered(self) -> bool:
        """Whether it carries over half of the most that it can."""
        return 2 * self.load > self.max_load

    @property
    def held_weapons(self) -> tuple[Weapon, ...]:
        return tuple([weapon for weapon in self.weapons if weapon.held])

    @property
    def weapon(self) -> Weapon:
        """What a plain attack is made with."""
        for weapon in self.weapons:
            if weapon.held:
                return weapon
        return UNARMED

    @property
    def dual_wielding(self) -> bool:
        return len(self.held_weapons) > 1

    @property
    def holds_shield(self) -> bool:
        return self.shield is not None and self.shield.held

    @property
    def hands_used(self) -> int:
        """The hands taken by weapons, a shield and a foe that it holds."""
        weapons = sum(weapon.hands for weapon in self.held_weapons)
        return weapons + self.holds_shield + self.layers(Condition.HOLDING)

    @property
    def free_hands(self) -> int:
        return max(0, self.hands - self.hands_used)

    @property
    def rider_sources(self) -> tuple[Weapon | Technique, ...]:
        return (*self.weapons, *self.techniques)

    @property
    def known_conditions(self) -> tuple[OwnCondition, ...]:
        """The GM's conditions that it has, that its riders name, or that are written on it."""
        named = (
            *(status.condition for status in self.statuses),
            *(rider.condition for source in self.rider_sources for rider in source.riders),
            *self.own_conditions,
        )
        return tuple({str(each): each for each in named if isinstance(each, OwnCondition)}.values())

    def is_immune(self, condition: AnyCondition) -> bool:
        """Say whether a condition cannot be given to it."""
        if isinstance(condition, Condition):
            return condition in self.immune_to
        return str(condition) in map(key_of_name, self.immune_to_own)

    def status(self, condition: AnyCondition) -> Status | None:
        """Find the status in which it has a condition, if it has."""
        own = type(condition) is not Condition
        for each in self.statuses:
            if each.condition is condition or (own and str(each.condition) == str(condition)):
                return each
        return None

    def layers(self, condition: AnyCondition) -> int:
        """Count its layers of a condition."""
        status = self.statuses and self.status(condition)
        return status.layers if status else 0

    def with_status(self, status: Status) -> "Character":
        """Put a status in place of the one of that condition, or else add it."""
        had, statuses = self.status(status.condition), list(self.statuses)
        if had:
            statuses[statuses.index(had)] = status
        else:
            statuses.append(status)
        return replace(self, statuses=tuple(statuses))

    def without(self, *conditions: AnyCondition) -> "Character":
        """Take conditions away."""
        if not self.statuses:
            return self
        keys = set(map(str, conditions))
        kept = [each for each in self.statuses if str(each.condition) not in keys]
        return replace(self, statuses=tuple(kept))

    def with_layers(self, condition: AnyCondition, layers: int) -> "Character":
        """Set a condition's layers, up to its cap. None or fewer removes it."""
        if layers <= 0:
            return self.without(condition)
        layers = min(layers, most_layers(condition))
        if had := self.status(condition):
            return self.with_status(replace(had, condition=condition, layers=layers))
        # Few actions rely on hearing, so deafness waits for the GM to say that one does.
        waived = condition is Condition.DEAF
        return self.with_status(Status(condition, layers, waived, rounds=lasts(condition)))

    def with_waived(self, condition: Condition, waived: bool) -> "Character":
        """Say that a condition which it has does not apply to the roll at hand, or does."""
        status = self.status(condition)
        return self.with_status(replace(status, waived=waived)) if status else self

    @property
    def unused_id(self) -> int:
        """An id that none of its weapons, techniques, items and adjustments has, or has had."""
        ids: list[int] = [each.id for field in _ROWS for each in getattr(self, field)]
        return max(self.ids_retired, max(ids, default=-1) + 1)

    def find_weapon(self, id: int) -> Weapon | None:
        """Find a weapon by its id."""
        return next((each for each in self.weapons if each.id == id), None)

    def with_weapon(self, weapon: Weapon) -> "Character":
        """Put a weapon in place of the one with its id, or else add it."""
        by_id = {each.id: each for each in (*self.weapons, weapon)}
        return replace(self, weapons=tuple(by_id.values()))
