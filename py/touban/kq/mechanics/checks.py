"""The d200 rolls that a player can make, with their own modifiers kept apart from the die."""

from enum import StrEnum, auto
from typing import TypeAlias

from msgspec import Struct

from touban.dice.pool import Dice, Modifier
from touban.dice.rolls import Roll
from touban.kq.character import Character
from touban.kq.effects import Case, Situation, Stat
from touban.kq.mechanics.buffs import arm
from touban.kq.mechanics.gear import load_bow
from touban.kq.mechanics.modifiers import settle, sources, weapon_situation
from touban.kq.settings import DIE, Settings
from touban.kq.skills import SHOTS, SKILLS
from touban.kq.skills.skill import SkillId, Waits
from touban.text import Text, msg_in

D200 = Dice(1, DIE)
AMBUSHED_UP_TO, SECOND_UP_TO, FIRST_FROM, AMBUSH_FROM = 30, 80, 120, 170  # 相遇判定
HIDING_BONUS, PURSUIT_BONUS = 30, 50  # On an encounter
PURSUE_ABOVE = 150
ORDER_REROLLS = 3  # Still tied after that, fighters keep their places, so that a preview ends.
MISLAID = 100  # The search RP that finds a thrown weapon again
ROB_FROM, ROB_TEAMMATE_FROM = 170, 100


class Check(StrEnum):
    """A roll that anyone can make."""

    ATTACK = auto()
    AMBUSH = auto()
    ASSIST = auto()
    SEARCH = auto()
    ENCOUNTER = auto()
    TRAP = auto()
    TRAP_EVADE = auto()
    PURSUE = auto()
    ROB = auto()


CheckId: TypeAlias = Check | SkillId  # A skill's id stands for the roll of its `Shot`.

CHECK_NAMES: dict[CheckId, Text] = {
    Check.ATTACK: msg_in("kq", "Attack"),
    Check.AMBUSH: msg_in("kq", "Ambush"),
    **{skill: shot.name for skill, shot in SHOTS.items()},
    Check.ASSIST: msg_in("kq", "Assist"),
    Check.SEARCH: msg_in("kq", "Search"),
    Check.ENCOUNTER: msg_in("kq", "Encounter"),
    Check.TRAP: msg_in("kq", "Trap trigger"),
    Check.TRAP_EVADE: msg_in("kq", "Trap evasion"),
    Check.PURSUE: msg_in("kq", "Pursue"),
    Check.ROB: msg_in("kq", "Rob"),
}
ATTACKS: dict[CheckId, tuple[Case, ...]] = {
    Check.ATTACK: (),
    Check.AMBUSH: (Case.SURPRISE,),
    **dict.fromkeys(SHOTS, (Case.AFAR,)),
    Check.ASSIST: (Case.ASSIST,),
}
ACTION_ROLLS = (*ATTACKS, Check.SEARCH, Check.PURSUE, Check.ROB)  # The others befall their roller.
_STATS: dict[CheckId, tuple[Stat, ...]] = {
    **dict.fromkeys(ATTACKS, (Stat.INITIAL, Stat.HIT, Stat.CRIT)),
    Check.SEARCH: (Stat.INITIAL, Stat.SEARCH),
    Check.ENCOUNTER: (Stat.ENCOUNTER,),
    Check.TRAP: (Stat.INITIAL, Stat.TRAP_MET),
    Check.TRAP_EVADE: (Stat.TRAP_EVADE,),
    Check.PURSUE: (Stat.INITIAL,),
    Check.ROB: (),
}


class Reading(Struct, frozen=True):
    """A natural die, and what its roller adds to it. Other people's effects are for the GM."""

    check: CheckId
    name: Text
    roll: Roll
    modifiers: dict[Stat, tuple[Modifier, ...]]


def checks(character: Character) -> list[CheckId]:
    """List the rolls that a character can make."""
    return [each for each in CHECK_NAMES if isinstance(each, Check) or character.opens(each)]


def readied(character: Character, check: CheckId) -> Character:
    """Give the character as they are when they roll: with an arrow nocked, and its skill armed."""
    if check in SHOTS:
        character = arm(character, *SKILLS[check].power.buffs)
    return load_bow(character) if check in ATTACKS else character


def situation_of(character: Character, check: CheckId) -> Situation:
    """Give the cases that hold for a roll, with what the character has in hand."""
    if check in ATTACKS:
        return weapon_situation(character).union(ATTACKS[check])
    return frozenset({Case.TRAP} if check in (Check.TRAP, Check.TRAP_EVADE) else ())


def check_roll(character: Character, check: CheckId) -> Roll:
    """Give a roll's bare die."""
    key = "attack" if check in ATTACKS else str(check)
    return Roll(key, CHECK_NAMES[check], D200, roller=character.name)


def reading(character: Character, settings: Settings, check: CheckId) -> Reading:
    """Give a roll's bare die, and the character's own modifiers to it."""
    character = readied(character, check)
    situation = situation_of(character, check)
    modifiers = {
        stat: settle(
            each
            for each in sources(character, settings, stat, situation)
            if check in ACTION_ROLLS or each.waits is not Waits.ACTION
        )
        for stat in _STATS[check]
    }
    return Reading(check, CHECK_NAMES[check], check_roll(character, check), modifiers)
