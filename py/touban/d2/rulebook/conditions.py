"""Wounds and conditions."""

from fractions import Fraction

from touban.d2.character import LOW_HP_DIVISOR, MAJOR_WOUND_DIVISOR
from touban.d2.mechanics.harm import WEAPON_WOUND
from touban.d2.pools import LOW_HP_LOSS_DIVISOR
from touban.d2.rulebook.rulings import Ruled
from touban.d2.rulebook.terms import CONDITION_TERMS
from touban.d2.shares import in_words
from touban.d2.statuses import conditions
from touban.d2.statuses.states import Condition
from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in


def _condition(condition: Condition, *rulings: Ruling) -> Entry:
    rule = conditions.CONDITIONS[condition]
    return Entry(rule.name, CONDITION_TERMS[condition], rule.summary, *rulings)


CHAPTER = Chapter(
    msg_in("rule", "Conditions"),
    Entry(
        msg_in("rule", "Wounds"),
        "",
        msg(
            "A blow of over {share} of maximum HP wounds you. So does a blow of {least} or more "
            "from a blunt weapon (injury) or a sharp one (bleeding).",
            least=WEAPON_WOUND,
            share=in_words(Fraction(1, MAJOR_WOUND_DIVISOR)),
        ),
        Ruling(
            Ruled.MAJOR_WOUND,
            msg(
                "A major blow causes both wounds, and no blow adds more than one layer of each. "
                "The GM may rule either out."
            ),
            msg(
                "The two conditions have the same trigger, and weapons merely make it easier to "
                "reach."
            ),
        ),
    ),
    _condition(
        Condition.INJURY,
        Ruling(
            Ruled.INJURY_LIMIT,
            msg(
                "Injury has no limit. Anyone under {low} of maximum HP loses {loss} of all dice "
                "besides, injured or not.",
                low=in_words(Fraction(1, LOW_HP_DIVISOR)),
                loss=in_words(Fraction(1, LOW_HP_LOSS_DIVISOR)),
            ),
            msg("Every condition that has a limit states it."),
        ),
    ),
    _condition(Condition.BLEEDING),
    _condition(
        Condition.BURNING,
        Ruling(
            Ruled.MANUAL_CONDITIONS,
            msg(
                "Burns, frostbite, paralysis, fear and fatigue are set by hand. Poison and lying "
                "prone each give a layer of disadvantage."
            ),
            msg(
                "Nothing says what causes the first five, and the last two appear only as "
                "examples of disadvantage."
            ),
        ),
    ),
    _condition(
        Condition.FROSTBITE,
        Ruling(
            Ruled.FROSTBITE_FADES,
            msg("It wears off by itself, and can be cured sooner."),
            msg("The entry says both that it lasts and that it fades."),
        ),
    ),
    _condition(Condition.PARALYSIS),
    _condition(
        Condition.FATIGUE,
        Ruling(
            Ruled.LOST_HEADINGS,
            msg(
                "The names blind, deaf and fatigue are ours. They are three conditions, apart "
                "from paralysis."
            ),
            msg("Their headings are lost, and their texts describe these things."),
            reconstructed=True,
        ),
    ),
    _condition(
        Condition.BLIND,
        Ruling(
            Ruled.LOST_SENSES,
            msg(
                "Under {target}, the action is lost. Defending needs no d100. The GM says what "
                "relies on a sense.",
                target=conditions.SENSE_TARGET,
            ),
            msg("A 2% chance is harsh, but the number is printed twice."),
        ),
    ),
    _condition(Condition.DEAF),
    _condition(Condition.FEAR),
    _condition(Condition.SUFFOCATING),
    _condition(
        Condition.UNCONSCIOUS,
        Ruling(
            Ruled.UNCONSCIOUS,
            msg(
                "The unconscious are always hit, so their disadvantage falls on defence. "
                "Suffocation leaves HP alone, and level 4 fatigue drops the loss of {dice} dice.",
                dice=conditions.FATIGUE_DICE,
            ),
            msg("Each entry is read as complete, with nothing carried over from another."),
        ),
    ),
    _condition(Condition.OFF_BALANCE),
)
