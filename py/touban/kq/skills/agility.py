"""The agility tree (敏)."""

from touban.kq.effects import Buff, Case, Clock, Effect, Power, Stat, Trigger
from touban.kq.settings import Attribute
from touban.kq.skills.skill import Skill
from touban.text import msg, msg_in

SURE_DODGE = Buff(
    "sure_dodge",
    (Effect(Stat.EVADE, 50), Effect(Stat.TRAP_EVADE, 50)),
    (Trigger.DEFENCE, Trigger.TRAP),
)
SNIPE = Buff(
    "snipe",
    (Effect(Stat.HIT, 20, (Case.SNIPE,)), Effect(Stat.CRIT, 20, (Case.SNIPE,))),
    (Trigger.ATTACK,),
    when=(Case.SNIPE,),
    clock=Clock.NEVER,
)
HIT_AND_RUN = Buff("hit_and_run", spent_by=(Trigger.ATTACK,), clock=Clock.NEVER)
RAID = Buff("raid")

SKILLS = (
    Skill(
        Attribute.AGILITY,
        1,
        "marksman",
        "远程精通",
        msg_in("skill", "Marksman"),
        msg("Ranged attacks have +20 to hit."),
        Power((Effect(Stat.HIT, 20, (Case.RANGED,)),)),
    ),
    Skill(
        Attribute.AGILITY,
        1,
        "minds_eye",
        "心眼",
        msg_in("skill", "Mind’s Eye"),
        msg("You have +20 to evade attacks and traps."),
        Power((Effect(Stat.EVADE, 20), Effect(Stat.TRAP_EVADE, 20))),
    ),
    Skill(
        Attribute.AGILITY,
        1,
        "haste",
        "加速",
        msg_in("skill", "Haste"),
        msg("Your next move goes one area further. Several uses add up."),
        Power(
            sp=1,
            buffs=(
                Buff(
                    "haste",
                    (Effect(Stat.MOVE, 1),),
                    (Trigger.MOVE,),
                    clock=Clock.NEVER,
                    stacks=True,
                ),
            ),
        ),
    ),
    Skill(
        Attribute.AGILITY,
        2,
        "phantom",
        "幻鬼重影",
        msg_in("skill", "Phantom"),
        msg(
            "You may hide or fake whom and where you strike. Dodging, defending and covering do "
            "nothing against you, unless the defender has this skill too. Your own dodges gain "
            "20."
        ),
        Power((Effect(Stat.EVADE, 20, (Case.DODGE, Case.COVER_DODGE)),)),
    ),
    Skill(
        Attribute.AGILITY,
        2,
        "sure_dodge",
        "必闪",
        msg_in("skill", "Sure Dodge"),
        msg("You have +50 to evade the next attack or trap."),
        Power(sp=2, buffs=(SURE_DODGE,)),
    ),
    Skill(
        Attribute.AGILITY,
        2,
        "hazy_moon",
        "朦胧幻月",
        msg_in("skill", "Hazy Moon"),
        msg(
            "Use it while alone. Your next encounter roll moves 50 your way, and you appear "
            "without a name."
        ),
        Power(
            sp=2, buffs=(Buff("hazy_moon", (Effect(Stat.ENCOUNTER, 50),), (Trigger.ENCOUNTER,)),)
        ),
    ),
    Skill(
        Attribute.AGILITY,
        3,
        "snipe",
        "狙击",
        msg_in("skill", "Snipe"),
        msg(
            "Outside a fight, shoot along a straight line into another area, with +20 to hit and "
            "to crit and no response. Each area past the first is −40 to hit. The same target "
            "must act before you snipe them again."
        ),
        Power(sp=2, buffs=(SNIPE,)),
    ),
    Skill(
        Attribute.AGILITY,
        3,
        "hit_and_run",
        "一击脱离",
        msg_in("skill", "Hit and Run"),
        msg("After your next attack, change rows or escape for free, before anyone strikes back."),
        Power(sp=3, buffs=(HIT_AND_RUN,)),
    ),
    Skill(
        Attribute.AGILITY,
        3,
        "raid",
        "突袭",
        msg_in("skill", "Raid"),
        msg(
            "Outside a fight, cross up to 4 areas and attack someone on the way. You go first, "
            "with no encounter roll."
        ),
        Power(sp=5, buffs=(RAID,)),
    ),
    Skill(
        Attribute.AGILITY,
        4,
        "double_strike",
        "连击",
        msg_in("skill", "Double Strike"),
        msg(
            "A weapon attack strikes its target twice. The second blow is 70% weaker and keeps "
            "the first one’s effects."
        ),
    ),
    Skill(
        Attribute.AGILITY,
        4,
        "instant_kill",
        "瞬狱杀",
        msg_in("skill", "Instant Kill"),
        msg(
            "Your next attack is an absolute crit without a roll, and you have +100 to evade the "
            "next attack on you."
        ),
        Power(
            sp=7,
            buffs=(
                Buff("instant_kill", spent_by=(Trigger.ATTACK,)),
                Buff("instant_kill_evasion", (Effect(Stat.EVADE, 100),), (Trigger.DEFENCE,)),
            ),
        ),
    ),
)
