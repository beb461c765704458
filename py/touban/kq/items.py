"""Things that a character can carry. The rulebook lists none, so each table makes its own."""

from enum import StrEnum, auto

from msgspec import Struct

from touban.kq.effects import (
    Amount,
    Buffs,
    Count,
    Effects,
    Hundredths,
    Name,
    Note,
    PlusHundredths,
    Quantity,
)


class ItemKind(StrEnum):
    BLUNT = auto()
    BLADE = auto()
    THROWN = auto()
    GUN = auto()
    BOW = auto()
    HEAD = auto()
    BODY = auto()
    HANDS = auto()
    FEET = auto()
    ACCESSORY = auto()  # 饰品
    SHIELD = auto()  # 盾牌
    FOOD = auto()
    MEDICINE = auto()
    AMMUNITION = auto()  # 弹药
    OTHER = auto()


class Slot(StrEnum):
    MAIN = auto()
    OFF = auto()
    HEAD = auto()
    BODY = auto()
    HANDS = auto()
    FEET = auto()
    ACCESSORY = auto()


WEAR_CHANCE = 30  # Per cent, for a melee weapon to wear or an empty gun to break
WEAR = 1  # Durability
EMPTY_GUN_ATTACK = 1
BLADE_PARTS = 2  # That one blow can aim at
UNTRAINED_PERCENT = -50  # Of final damage, with a weapon in each hand
TRAP_TRIGGER, TRAP_EVADE, TRAP_DAMAGE = 100, 180, 200  # Unless its maker says otherwise

MELEE_WEAPONS = (ItemKind.BLUNT, ItemKind.BLADE)
SHOOTERS = (ItemKind.GUN, ItemKind.BOW)
WEAPONS = (*MELEE_WEAPONS, ItemKind.THROWN, *SHOOTERS)
CONSUMABLES = (ItemKind.FOOD, ItemKind.MEDICINE)
WORN_IN = {
    ItemKind.HEAD: Slot.HEAD,
    ItemKind.BODY: Slot.BODY,
    ItemKind.HANDS: Slot.HANDS,
    ItemKind.SHIELD: Slot.HANDS,
    ItemKind.FEET: Slot.FEET,
    ItemKind.ACCESSORY: Slot.ACCESSORY,
}


class Item(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A stack of like things. `id` is unique within one pack; `weight` is for one of them.

    `effects` count while the item is equipped, or merely carried if its kind is OTHER.
    `hp`, `sp`, `satiety`, the cures and `buffs` come from consuming it.
    """

    name: Name
    kind: ItemKind = ItemKind.OTHER
    id: Count = 0
    count: Quantity = 1
    weight: PlusHundredths = 0
    slot: Slot | None = None
    attack: Count = 0
    defence: Count = 0
    durability: Count | None = None  # 耐久; None never wears out.
    two_handed: bool = False
    loaded: Count = 0
    capacity: Count = 0
    ammunition: Name = ""  # The name of what it fires; empty takes any ammunition.
    recoverable: bool = False
    hp: Hundredths = 0
    sp: Amount = 0
    satiety: Hundredths = 0
    cures_poison: bool = False
    cures_wounds: Count = 0
    poisoned: bool = False
    poison_known: bool = False
    bound: bool = False  # The PDA and the collar cannot be robbed.
    effects: Effects = ()
    buffs: Buffs = ()
    note: Note = ""

    @property
    def slots(self) -> tuple[Slot, ...]:
        """List the slots in which it can be equipped."""
        if self.kind in WEAPONS:
            return (Slot.MAIN, Slot.OFF)
        return (WORN_IN[self.kind],) if self.kind in WORN_IN else ()
