"""The fields of everything in KQ that can be edited, by the name of their form."""

from functools import partial

from touban.kq.build import HIGHEST_LEVEL, LOWEST_LEVEL
from touban.kq.costs import PRICES
from touban.kq.effects import HUNDREDTHS, MAX_AMOUNT, MAX_NAME, MAX_NOTE, Grade
from touban.kq.items import CONSUMABLES, SHOOTERS, WEAPONS, WORN_IN, Item, ItemKind
from touban.kq.orders import RESPONSES
from touban.kq.settings import DIE, MAX_PLAYERS, MAX_ROUNDS
from touban.kq.sheet import MAX_NOTES
from touban.kq.skills import GM_WRITTEN, SKILLS
from touban.kq.words import (
    ATTRIBUTES,
    CASES,
    CLOCKS,
    HUNGERS,
    ITEM_KINDS,
    PARTS,
    REACHES,
    STATS,
    TRIGGERS,
)
from touban.text import msg, msg_in, verbatim
from touban.ui.forms.fields import Choice, Field, Flag, Lines, Measure, Several, Whole, Words

_MOST = MAX_AMOUNT * HUNDREDTHS
_count = partial(Whole, high=MAX_AMOUNT)
_exact = partial(Measure, parts=HUNDREDTHS, high=_MOST)
_NAME = Words("name", msg("Name"), longest=MAX_NAME)
_NOTE = Lines("note", msg("Description"), longest=MAX_NOTE)
_WHEN = Several("when", msg("Only in these cases"), CASES)
_GRADES = {grade: verbatim(grade) for grade in Grade}

FORMS: dict[str, tuple[Field, ...]] = {
    "name": (_NAME,),
    "build": (
        *(
            Whole(f"build.attributes.{index}", name, low=LOWEST_LEVEL, high=HIGHEST_LEVEL)
            for index, name in enumerate(ATTRIBUTES.values())
        ),
        Choice(
            "build.grade", msg("Talent grade"), dict([*_GRADES.items(), (None, msg("Roll a d5"))])
        ),
    ),
    "states": (
        Choice("hunger", msg("Hunger this round"), HUNGERS),
        _exact("last_damage", msg("Last damage taken")),
        Flag("poisoned", msg_in("kq", "Poisoned")),
        Flag("loses_turn", msg("Stunned: loses a turn")),
        Flag("loses_response", msg("Stunned: loses a response")),
        Several("wounds", msg_in("kq", "Wounds"), PARTS),
    ),
    "uses": (
        _count("this_round", msg("Used this round")),
        _count("this_game", msg("Used this game")),
    ),
    "effect": (
        Choice("stat", msg("Changes"), STATS),
        _count("amount", msg("By"), low=-MAX_AMOUNT),
        Choice("reach", msg("For"), REACHES),
    ),
    "effect_limits": (
        _WHEN,
        Flag("cancels", msg("Cancels changes of lower priority to this number")),
    ),
    "buff": (
        Choice("clock", msg("Lasts"), CLOCKS),
        _count("charges", msg("Charges"), low=1),
        Flag("stacks", msg("Stacks with itself")),
        Several("spent_by", msg("A charge is spent by"), TRIGGERS),
    ),
    "buff_secrets": (Flag("secret", msg("Hidden from the player")),),
    "talent": (
        _NAME,
        Choice("grade", msg("Talent grade"), _GRADES),
        Choice(
            "skill",
            msg("Stands for"),
            {"": msg("A talent"), **{skill: SKILLS[skill].name for skill in GM_WRITTEN}},
        ),
        _count("power.sp", msg("SP to use (blank: passive)"), optional=True),
        _NOTE,
    ),
    "talent_use": (
        _count("power.per_round", msg("Uses a round (0: any)")),
        _count("power.per_game", msg("Uses a game (0: any)")),
        _count("power.gain_hp", msg("HP gained")),
        _count("power.gain_ap", msg("Action points gained")),
    ),
    "item": (
        _NAME,
        Choice("kind", msg_in("kq", "Kind"), ITEM_KINDS),
        _count("count", msg("Quantity"), low=1),
        _exact("weight", msg("Weight of one")),
    ),
    "weapon": (
        _count("attack", msg_in("kq", "Attack power")),
        Flag("two_handed", msg("Two-handed")),
    ),
    "armour": (_count("defence", msg_in("kq", "Armour")),),
    "durable": (_count("durability", msg("Durability (blank: endless)"), optional=True),),
    "thrown": (Flag("recoverable", msg("Can be recovered")),),
    "shooter": (
        _count("loaded", msg("Rounds loaded")),
        _count("capacity", msg("Rounds when full")),
        Words("ammunition", msg("Fires (blank: anything)"), longest=MAX_NAME),
    ),
    "consumable": (
        _exact("hp", msg("HP gained"), low=-_MOST),
        _count("sp", msg("SP gained"), low=-MAX_AMOUNT),
        _exact("satiety", msg("Satiety gained"), low=-_MOST),
        _count("cures_wounds", msg("Wounds cured")),
        Flag("cures_poison", msg("Cures poison")),
    ),
    "item_secrets": (
        Flag("poisoned", msg("Laced with poison")),
        Flag("poison_known", msg("The holder knows of the poison")),
    ),
    "item_end": (Flag("bound", msg("Cannot be robbed")), _NOTE),
    "settings": (
        Whole("players", msg("Players"), low=1, high=MAX_PLAYERS),
        Whole("rounds", msg("Rounds"), low=1, high=MAX_ROUNDS),
        _count("hp_recovery", msg("HP regained by rest each round")),
        _count("sp_recovery", msg("SP regained by rest each round")),
        Whole("flee_threshold", msg("RP needed to flee (0: no roll)"), high=DIE),
        Flag("multiply_base_defence_only", msg("Defence % leaves armour out")),
        Flag("graze_is_a_tenth", msg("A graze deals a tenth, instead of 90 points less")),
        Flag("slots_per_character", msg("Skill slots are per character, not per tree")),
        Flag("one_secret_skill_a_game", msg("Hope and Demon King cannot both be in one game")),
        Flag("cp_per_fight", msg("Combat points refill for each fight")),
    ),
    "standing_orders": (
        Choice(
            "response",
            msg("If attacked"),
            dict([(None, msg("Do nothing")), *((each, PRICES[each].name) for each in RESPONSES)]),
        ),
        _exact("flee_at", msg("Flee at this HP (0: never)")),
        _count(
            "second_die_below", msg("Adds a second die under this face (blank asks)"), optional=True
        ),
        _count(
            "second_die_below", msg("Beyond Fate: add a die under (blank: ask me)"), optional=True
        ),
        Flag("strike_back", msg_in("kq", "Strike back")),
        Flag("pursue", msg_in("kq", "Pursue")),
    ),
    "order_words": (
        Lines("public", msg("Say openly"), longest=MAX_NOTE),
        Lines("private", msg("Tell only the GM"), longest=MAX_NOTE),
    ),
    "sheet": (Whole("round", msg_in("kq", "Round"), low=1, high=MAX_ROUNDS),),
    "notes": (Lines("notes", msg("Your own notes"), longest=MAX_NOTES),),
}

# The ruling that explains each setting.
SETTING_RULINGS = {
    "players": 41,
    "rounds": 41,
    "hp_recovery": 45,
    "sp_recovery": 45,
    "flee_threshold": 29,
    "multiply_base_defence_only": 8,
    "graze_is_a_tenth": 9,
    "slots_per_character": 20,
    "one_secret_skill_a_game": 23,
    "cp_per_fight": 33,
}


def item_forms(item: Item, *, secrets: bool) -> list[str]:
    """Only the fields that mean something for this kind of item."""
    kind = item.kind
    wanted = {
        "item": True,
        "weapon": kind in WEAPONS,
        "armour": kind in WORN_IN,
        "durable": bool(item.slots),
        "thrown": kind is ItemKind.THROWN,
        "shooter": kind in SHOOTERS,
        "consumable": kind in CONSUMABLES,
        "item_secrets": secrets and kind in CONSUMABLES,
        "item_end": True,
    }
    return [name for name, shown in wanted.items() if shown]
