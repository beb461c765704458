"""The intellect tree (智)."""

from touban.kq.effects import Buff, Clock, Effect, Power, Reach, Stat, Trigger
from touban.kq.settings import Attribute
from touban.kq.skills.skill import Skill
from touban.text import msg, msg_in

SKILLS = (
    Skill(
        Attribute.INTELLECT,
        1,
        "trapper",
        "陷阱精通",
        msg_in("skill", "Trapper"),
        msg(
            "Your traps deal 2 more damage and trigger 20 more easily. Traps that you meet "
            "trigger 20 less easily."
        ),
        Power((Effect(Stat.TRAP_DAMAGE, 2), Effect(Stat.TRAP_SET, 20), Effect(Stat.TRAP_MET, -20))),
    ),
    Skill(
        Attribute.INTELLECT,
        1,
        "test_poison",
        "验毒",
        msg_in("skill", "Test for Poison"),
        msg(
            "Learn whether an item, or up to five portions, is poisoned. Uses each round: your "
            "Intellect plus 1."
        ),
        Power(sp=0),
        aimed=True,
    ),
    Skill(
        Attribute.INTELLECT,
        1,
        "command",
        "指挥",
        msg_in("skill", "Command"),
        msg("Teammates in your area have +15 to search, hit and evade."),
        Power(
            (
                Effect(Stat.SEARCH, 15, reach=Reach.TEAMMATES),
                Effect(Stat.HIT, 15, reach=Reach.TEAMMATES),
                Effect(Stat.EVADE, 15, reach=Reach.TEAMMATES),
            )
        ),
    ),
    Skill(
        Attribute.INTELLECT,
        2,
        "focus",
        "集中",
        msg_in("skill", "Focus"),
        msg("Your next three rolls to hit, search, meet someone or evade a trap gain 30."),
        Power(
            sp=2,
            buffs=(
                Buff(
                    "focus",
                    (
                        Effect(Stat.HIT, 30),
                        Effect(Stat.SEARCH, 30),
                        Effect(Stat.ENCOUNTER, 30),
                        Effect(Stat.TRAP_EVADE, 30),
                    ),
                    (Trigger.ATTACK, Trigger.SEARCH, Trigger.ENCOUNTER, Trigger.TRAP),
                    charges=3,
                ),
            ),
        ),
    ),
    Skill(
        Attribute.INTELLECT,
        2,
        "sp_recovery",
        "SP回复",
        msg_in("skill", "SP Recovery"),
        msg("Regain 2 SP as each round starts."),
        Power((Effect(Stat.SP_REGEN, 2),)),
    ),
    Skill(
        Attribute.INTELLECT,
        2,
        "treasure_hunt",
        "寻宝",
        msg_in("skill", "Treasure Hunt"),
        msg("Your next search in this area gains 100."),
        Power(
            sp=2,
            buffs=(
                Buff(
                    "treasure_hunt",
                    (Effect(Stat.SEARCH, 100),),
                    (Trigger.SEARCH,),
                    clock=Clock.AREA,
                ),
            ),
        ),
    ),
    Skill(
        Attribute.INTELLECT,
        3,
        "heal",
        "治疗",
        msg_in("skill", "Heal"),
        msg(
            "Give someone in your area 4 HP, or cure one of their wounds. In a fight, once a turn."
        ),
        Power(sp=3),
        aimed=True,
    ),
    Skill(
        Attribute.INTELLECT,
        3,
        "analyse",
        "分析演算",
        msg_in("skill", "Analyse"),
        msg(
            "Study someone in your area: learn their passive abilities and what they use next, or"
            " else the name of all that they carry."
        ),
        Power(sp=4),
        aimed=True,
    ),
    Skill(
        Attribute.INTELLECT,
        3,
        "trap_sense",
        "陷阱感知",
        msg_in("skill", "Trap Sense"),
        msg(
            "Learn whether a neighbouring area is trapped, and trigger its traps 50 less easily; "
            "or disarm a trap that you have found. Uses each round: your Intellect less 2."
        ),
        Power(sp=0),
        aimed=True,
    ),
    Skill(
        Attribute.INTELLECT,
        4,
        "dispel",
        "驱散",
        msg_in("skill", "Dispel"),
        msg(
            "Cancel a skill, or a talent below grade S, that someone in your area uses now or "
            "next. In a fight they cannot use it on their next turn either."
        ),
        Power(sp=6),
        aimed=True,
    ),
    Skill(
        Attribute.INTELLECT,
        4,
        "four_banners",
        "风林火山",
        msg_in("skill", "Four Banners"),
        msg(
            "You and your teammates here each gain four effects, once each: one more area in a "
            "move or a free change of rows, 30 on an encounter, 40% more attack and 30% more "
            "defence."
        ),
        Power(
            sp=8,
            buffs=(
                Buff("wind", (Effect(Stat.MOVE, 1),), (Trigger.MOVE,)),
                Buff("forest", (Effect(Stat.ENCOUNTER, 30),), (Trigger.ENCOUNTER,), stacks=True),
                Buff("fire", (Effect(Stat.ATTACK_PERCENT, 40),), (Trigger.ATTACK,)),
                Buff("mountain", (Effect(Stat.DEFENCE_PERCENT, 30),), (Trigger.DEFENCE,)),
            ),
        ),
    ),
)
