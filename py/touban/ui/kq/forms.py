"""The fields of everything in KQ that can be edited, by the name of their form."""

from touban.fields import Field
from touban.kq.effects import HUNDREDTHS, Grade
from touban.kq.items import CONSUMABLES, SHOOTERS, WEAPONS, WORN_IN, Item, ItemKind
from touban.kq.mechanics.costs import PRICES
from touban.kq.orders import RESPONSES
from touban.kq.rulebook.rulings import Ruled
from touban.kq.skills import GM_WRITTEN, SECRET_SKILLS, SKILLS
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

NAME = Field("name", msg("Name"))
_NOTE = Field("note", msg("Description"), note=True)
_WHEN = Field("when", msg("Only in these cases"), CASES)
_GRADES = {grade: verbatim(grade) for grade in Grade}

FORMS: dict[str, tuple[Field, ...]] = {
    "name": (NAME,),
    "build": (
        *(
            Field(f"build.attributes.{index}", name)
            for index, name in enumerate(ATTRIBUTES.values())
        ),
        Field(
            "build.grade", msg("Talent grade"), dict([*_GRADES.items(), (None, msg("Roll a d5"))])
        ),
    ),
    "states": (
        Field("hunger", msg("Hunger this round"), HUNGERS),
        Field("last_damage", msg("Last damage taken"), parts=HUNDREDTHS, low=0),
        Field("poisoned", msg_in("kq", "Poisoned")),
        Field("loses_turn", msg("Stunned: loses a turn")),
        Field("loses_response", msg("Stunned: loses a response")),
        Field("wounds", msg_in("kq", "Wounds"), PARTS),
    ),
    "uses": (
        Field("this_round", msg("Used this round"), tally=True),
        Field("this_game", msg("Used this game"), tally=True),
    ),
    "effect": (
        Field("stat", msg("Changes"), STATS),
        Field("amount", msg("By")),
        Field("reach", msg("For"), REACHES),
    ),
    "effect_limits": (
        _WHEN,
        Field("cancels", msg("Cancels changes of lower priority to this number")),
    ),
    "buff": (
        Field("clock", msg("Lasts"), CLOCKS),
        Field("charges", msg("Charges"), tally=True),
        Field("stacks", msg("Stacks with itself")),
        Field("spent_by", msg("A charge is spent by"), TRIGGERS),
    ),
    "buff_secrets": (Field("secret", msg("Hidden from the player")),),
    "talent": (
        NAME,
        Field("grade", msg("Talent grade"), _GRADES),
        Field(
            "skill",
            msg("Stands for"),
            {"": msg("A talent"), **{skill: SKILLS[skill].name for skill in GM_WRITTEN}},
        ),
        Field("power.sp", msg("SP to use (blank: passive)")),
        _NOTE,
    ),
    "talent_use": (
        Field("power.per_round", msg("Uses a round (0: any)")),
        Field("power.per_game", msg("Uses a game (0: any)")),
        Field("power.gain_hp", msg("HP gained")),
        Field("power.gain_ap", msg("Action points gained")),
    ),
    "item": (
        NAME,
        Field("kind", msg_in("kq", "Kind"), ITEM_KINDS),
        Field("count", msg("Quantity"), tally=True),
        Field("weight", msg("Weight of one"), parts=HUNDREDTHS),
    ),
    "weapon": (
        Field("attack", msg_in("kq", "Attack power")),
        Field("two_handed", msg("Two-handed")),
    ),
    "armour": (Field("defence", msg_in("kq", "Armour")),),
    "durable": (Field("durability", msg("Durability (blank: endless)"), tally=True),),
    "thrown": (Field("recoverable", msg("Can be recovered")),),
    "shooter": (
        Field("loaded", msg("Rounds loaded"), tally=True),
        Field("capacity", msg("Rounds when full")),
        Field("ammunition", msg("Fires (blank: anything)")),
    ),
    "consumable": (
        Field("hp", msg("HP gained"), parts=HUNDREDTHS),
        Field("sp", msg("SP gained")),
        Field("satiety", msg("Satiety gained"), parts=HUNDREDTHS),
        Field("cures_wounds", msg("Wounds cured")),
        Field("cures_poison", msg("Cures poison")),
    ),
    "item_secrets": (
        Field("poisoned", msg("Laced with poison")),
        Field("poison_known", msg("The holder knows of the poison")),
    ),
    "item_end": (Field("bound", msg("Cannot be robbed")), _NOTE),
    "settings": (
        Field("players", msg("Players"), tally=True),
        Field("rounds", msg("Rounds"), tally=True),
        Field("hp_recovery", msg("HP regained by rest each round")),
        Field("sp_recovery", msg("SP regained by rest each round")),
        Field("flee_threshold", msg("RP needed to flee (0: no roll)")),
        Field("multiply_base_defence_only", msg("Defence % leaves armour out")),
        Field("graze_is_a_tenth", msg("A graze deals a tenth, instead of 90 points less")),
        Field("slots_per_character", msg("Skill slots are per character, not per tree")),
        Field(
            "one_secret_skill_a_game",
            msg(
                "Only one of these in a game: {skills}",
                skills=tuple(SKILLS[each].name for each in SECRET_SKILLS),
            ),
        ),
        Field("cp_per_fight", msg("Combat points refill for each fight")),
    ),
    "standing_orders": (
        Field(
            "response",
            msg("If attacked"),
            dict([(None, msg("Do nothing")), *((each, PRICES[each].name) for each in RESPONSES)]),
        ),
        Field("flee_at", msg("Flee at this HP (0: never)"), parts=HUNDREDTHS, low=0),
        Field("strike_back", msg_in("kq", "Strike back")),
        Field("pursue", msg_in("kq", "Pursue")),
    ),
    "second_die": (Field("second_die_below", msg("Add a second die under (blank: ask me)")),),
    "order_words": (
        Field("public", msg("Say openly"), note=True),
        Field("private", msg("Tell only the GM"), note=True),
    ),
    "sheet": (Field("round", msg_in("kq", "Round"), tally=True),),
    "notes": (Field("notes", msg("Your own notes"), note=True),),
}

# The ruling that explains each setting.
SETTING_RULINGS = {
    "players": Ruled.LEFT_TO_THE_GM,
    "rounds": Ruled.LEFT_TO_THE_GM,
    "hp_recovery": Ruled.NO_NATURAL_RECOVERY,
    "sp_recovery": Ruled.NO_NATURAL_RECOVERY,
    "flee_threshold": Ruled.FLEEING_SUCCEEDS,
    "multiply_base_defence_only": Ruled.DEFENCE_PERCENT_COVERS_ARMOUR,
    "graze_is_a_tenth": Ruled.PERCENTAGES_ADD,
    "slots_per_character": Ruled.SLOTS_PER_TREE,
    "one_secret_skill_a_game": Ruled.RIVAL_SKILLS,
    "cp_per_fight": Ruled.COMBAT_POINTS_PER_ROUND,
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
