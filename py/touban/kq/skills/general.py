"""The general tree (综合)."""

from touban.kq.effects import Buff, Clock, Power, Trigger
from touban.kq.skills.agility import HIT_AND_RUN, RAID, SNIPE, SURE_DODGE
from touban.kq.skills.skill import Skill
from touban.kq.skills.strength import HOT_BLOOD, SURE_HIT
from touban.kq.skills.vitality import UNYIELDING
from touban.text import msg, msg_in

SKILLS = (
    Skill(
        None,
        1,
        "bolt",
        "脱兔",
        msg_in("skill", "Bolt"),
        msg(
            "Your next escape is certain, and 1 action point then takes you up to 3 areas further."
        ),
        Power(sp=3, buffs=(Buff("bolt", spent_by=(Trigger.FLEE,), clock=Clock.NEVER),)),
    ),
    Skill(
        None,
        1,
        "tenacity",
        "顽强",
        msg_in("skill", "Tenacity"),
        msg("Being hungry, badly hurt or dying does not hinder you."),
    ),
    Skill(
        None,
        1,
        "channel",
        "魔力分流",
        msg_in("skill", "Channel"),
        msg("Give any of your SP or action points to someone in your area."),
        Power(sp=0),
        aimed=True,
    ),
    Skill(
        None,
        2,
        "love",
        "爱",
        msg_in("skill", "Love"),
        msg("Arms Hit and Run, Raid and Snipe together. Cannot be taken with Courage."),
        Power(sp=7, buffs=(HIT_AND_RUN, RAID, SNIPE), per_round=2),
    ),
    Skill(
        None,
        2,
        "courage",
        "勇气",
        msg_in("skill", "Courage"),
        msg(
            "Arms Sure Hit, Hot Blood, Unyielding and Sure Dodge together. Cannot be taken with "
            "Love."
        ),
        Power(sp=7, buffs=(SURE_HIT, HOT_BLOOD, UNYIELDING, SURE_DODGE), per_round=2),
    ),
    Skill(
        None,
        2,
        "hope",
        "希望",
        msg_in("skill", "Hope"),
        msg(
            "The GM tells its one holder what it does. Cannot be taken with Demon King, and bars "
            "a change of character."
        ),
    ),
    Skill(
        None,
        2,
        "demon_king",
        "魔王",
        msg_in("skill", "Demon King"),
        msg(
            "The GM tells its one holder what it does. Cannot be taken with Hope, bars a change "
            "of character, and is not for casual players."
        ),
    ),
)
