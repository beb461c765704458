"""The names of KQ's enumerated things, as a player reads them."""

from touban.kq.body import BodyPart, Hunger
from touban.kq.effects import Case, Clock, Recipient, Stat, Trigger
from touban.kq.items import ItemKind, Slot
from touban.kq.settings import Attribute
from touban.text import Text, msg, msg_in

ATTRIBUTES = {
    Attribute.STRENGTH: msg_in("kq", "Strength"),
    Attribute.AGILITY: msg_in("kq", "Agility"),
    Attribute.INTELLECT: msg_in("kq", "Intellect"),
    Attribute.VITALITY: msg_in("kq", "Vitality"),
    Attribute.LUCK: msg_in("kq", "Luck"),
}
TREES: dict[Attribute | None, Text] = dict([*ATTRIBUTES.items(), (None, msg_in("kq", "General"))])
STATS = {
    Stat.INITIAL: msg_in("kq", "Initial RP"),
    Stat.HIT: msg_in("kq", "To hit"),
    Stat.CRIT: msg_in("kq", "To crit"),
    Stat.EVADE: msg_in("kq", "Evasion"),
    Stat.SEARCH: msg_in("kq", "Search RP"),
    Stat.ENCOUNTER: msg_in("kq", "Encounter RP"),
    Stat.TURN_ORDER: msg_in("kq", "Turn order"),
    Stat.TRAP_EVADE: msg_in("kq", "Trap evasion"),
    Stat.TRAP_SET: msg_in("kq", "Trigger of own traps"),
    Stat.TRAP_MET: msg_in("kq", "Trigger of traps met"),
    Stat.TRAP_DAMAGE: msg_in("kq", "Damage of own traps"),
    Stat.ATTACK: msg_in("kq", "Attack power"),
    Stat.ATTACK_PERCENT: msg_in("kq", "Attack %"),
    Stat.ARMOUR: msg_in("kq", "Armour"),
    Stat.DEFENCE: msg_in("kq", "Base defence"),
    Stat.DEFENCE_PERCENT: msg_in("kq", "Defence %"),
    Stat.DAMAGE_PERCENT: msg_in("kq", "Final damage %"),
    Stat.DAMAGE_DEALT: msg_in("kq", "Final damage dealt"),
    Stat.DAMAGE_TAKEN: msg_in("kq", "Final damage taken"),
    Stat.STUN: msg_in("kq", "Stun chance %"),
    Stat.NEGATE: msg_in("kq", "Chance to be unharmed %"),
    Stat.MOVE: msg_in("kq", "Extra areas a move"),
    Stat.MAX_HP: msg_in("kq", "Maximum HP"),
    Stat.MAX_SP: msg_in("kq", "Maximum SP"),
    Stat.AP: msg_in("kq", "Action points"),
    Stat.CP: msg_in("kq", "Combat points"),
    Stat.CARRY: msg_in("kq", "Carrying limit"),
    Stat.SATIETY_CAP: msg_in("kq", "Satiety limit"),
    Stat.APPETITE: msg_in("kq", "Satiety lost a round"),
    Stat.HP_REGEN: msg_in("kq", "HP regained a round"),
    Stat.SP_REGEN: msg_in("kq", "SP regained a round"),
    Stat.HEALING_PERCENT: msg_in("kq", "Healing received %"),
}
CASES = {
    Case.MELEE: msg_in("kq", "Melee"),
    Case.RANGED: msg_in("kq", "Ranged"),
    Case.BLUNT: msg_in("kq", "Blunt"),
    Case.BLADE: msg_in("kq", "Blade"),
    Case.THROWN: msg_in("kq", "Thrown"),
    Case.GUN: msg_in("kq", "Gun or bow"),
    Case.SURPRISE: msg_in("kq", "Ambush or betrayal"),
    Case.AFAR: msg_in("kq", "From another area"),
    Case.TRAP: msg_in("kq", "Trap"),
    Case.ASSIST: msg_in("kq", "Assist"),
    Case.DODGE: msg_in("kq", "Dodge"),
    Case.DEFEND: msg_in("kq", "Defend"),
    Case.COVER_DODGE: msg_in("kq", "Cover by dodging"),
    Case.COVER_DEFEND: msg_in("kq", "Cover by defending"),
}
REACHES = {
    Recipient.SELF: msg_in("kq", "The holder"),
    Recipient.PARTY: msg_in("kq", "The holder and teammates here"),
    Recipient.TEAMMATES: msg_in("kq", "Teammates here"),
    Recipient.OTHERS: msg_in("kq", "Everyone else here"),
    Recipient.ATTACKER: msg_in("kq", "Whoever attacks the holder"),
    Recipient.TARGET: msg_in("kq", "Whoever the holder attacks"),
}
TRIGGERS = {
    Trigger.ATTACK: msg_in("kq", "Attacking"),
    Trigger.DEFENCE: msg_in("kq", "Being attacked"),
    Trigger.CONTACT: msg_in("kq", "An attack that does not miss"),
    Trigger.DAMAGE: msg_in("kq", "An attack’s damage"),
    Trigger.TRAP: msg_in("kq", "Springing a trap"),
    Trigger.SEARCH: msg_in("kq", "Searching"),
    Trigger.ENCOUNTER: msg_in("kq", "An encounter"),
    Trigger.MOVE: msg_in("kq", "Moving"),
    Trigger.FLEE: msg_in("kq", "Fleeing"),
    Trigger.TURN_ORDER: msg_in("kq", "Turn order"),
}
CLOCKS = {
    Clock.ROUND: msg_in("kq", "Until the round ends"),
    Clock.AREA: msg_in("kq", "Until you leave or the round ends"),
    Clock.NEXT_ROUND: msg_in("kq", "Until the next round ends"),
    Clock.NEVER: msg_in("kq", "Does not lapse"),
}
PARTS = {
    BodyPart.HEAD: msg_in("kq", "Head"),
    BodyPart.BODY: msg_in("kq", "Body"),
    BodyPart.LEFT_HAND: msg_in("kq", "Left hand"),
    BodyPart.RIGHT_HAND: msg_in("kq", "Right hand"),
    BodyPart.LEFT_FOOT: msg_in("kq", "Left foot"),
    BodyPart.RIGHT_FOOT: msg_in("kq", "Right foot"),
}
HUNGERS = {
    Hunger.STARVED: msg_in("kq", "Starved to death"),
    Hunger.WEAK: msg_in("kq", "Weak with hunger"),
    Hunger.HUNGRY: msg_in("kq", "Hungry"),
    Hunger.FED: msg_in("kq", "Fed"),
    Hunger.SLUGGISH: msg_in("kq", "Sluggish"),
    Hunger.STUFFED: msg_in("kq", "Too full to act"),
}
ITEM_KINDS = {
    ItemKind.BLUNT: msg_in("kq", "Blunt"),
    ItemKind.BLADE: msg_in("kq", "Blade"),
    ItemKind.THROWN: msg_in("kq", "Thrown"),
    ItemKind.GUN: msg_in("kq", "Gun"),
    ItemKind.BOW: msg_in("kq", "Bow"),
    ItemKind.HEAD: msg_in("kq", "Head armour"),
    ItemKind.BODY: msg_in("kq", "Body armour"),
    ItemKind.HANDS: msg_in("kq", "Hand armour"),
    ItemKind.FEET: msg_in("kq", "Foot armour"),
    ItemKind.ACCESSORY: msg_in("kq", "Accessory"),
    ItemKind.SHIELD: msg_in("kq", "Shield"),
    ItemKind.FOOD: msg_in("kq", "Food"),
    ItemKind.MEDICINE: msg_in("kq", "Medicine"),
    ItemKind.AMMUNITION: msg_in("kq", "Ammunition"),
    ItemKind.OTHER: msg_in("kq", "Other"),
}
SLOTS = {
    Slot.MAIN: msg_in("kq", "Main hand"),
    Slot.OFF: msg_in("kq", "Off hand"),
    Slot.HEAD: msg_in("kq", "Head"),
    Slot.BODY: msg_in("kq", "Body"),
    Slot.HANDS: msg_in("kq", "Hands"),
    Slot.FEET: msg_in("kq", "Feet"),
    Slot.ACCESSORY: msg_in("kq", "Accessory"),
}


# As a fighter sees them, from their own side
FIGHT_ROWS = (
    msg("Own back row"),
    msg("Own front row"),
    msg("Enemy front row"),
    msg("Enemy back row"),
)


# As the options of an order's field
PART_OPTIONS = {part.value: name for part, name in PARTS.items()}
YES = {"true": msg_in("kq order", "Yes")}
