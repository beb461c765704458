"""The strength tree (力)."""

from touban.kq.effects import Buff, Case, Effect, Power, Reach, Stat, Trigger
from touban.kq.settings import Attribute
from touban.kq.skills.skill import Skill
from touban.text import msg, msg_in

SURE_HIT = Buff("sure_hit", (Effect(Stat.HIT, 70),), (Trigger.ATTACK,))
HOT_BLOOD = Buff("hot_blood", (Effect(Stat.ATTACK_PERCENT, 50),), (Trigger.ATTACK,))

SKILLS = (
    Skill(
        Attribute.STRENGTH,
        1,
        "melee_expert",
        "近战专家",
        msg_in("skill", "Melee Expert"),
        msg("Blunt weapons and blades have 1 more attack."),
        Power((Effect(Stat.ATTACK, 1, (Case.BLUNT, Case.BLADE)),)),
    ),
    Skill(
        Attribute.STRENGTH,
        1,
        "born_strong",
        "天生神力",
        msg_in("skill", "Born Strong"),
        msg("Carry 10 more, and hold a two-handed weapon in one hand."),
        Power((Effect(Stat.CARRY, 10),)),
    ),
    Skill(
        Attribute.STRENGTH,
        1,
        "shockwave",
        "冲击震波",
        msg_in("skill", "Shockwave"),
        msg("A blunt hit stuns 30% of the time instead of 10%."),
        Power((Effect(Stat.STUN, 20, (Case.BLUNT,)),)),
    ),
    Skill(
        Attribute.STRENGTH,
        2,
        "deflect",
        "剑切",
        msg_in("skill", "Deflect"),
        msg(
            "Holding a melee weapon, weaken the next ranged attack on you by 40%, with a 10% "
            "chance to stop it. The weapon wears instead of your armour."
        ),
        Power(
            sp=2,
            buffs=(
                Buff(
                    "deflect",
                    (
                        Effect(Stat.ATTACK_PERCENT, -40, (Case.RANGED,), reach=Reach.ATTACKER),
                        Effect(Stat.NEGATE, 10, (Case.RANGED,)),
                    ),
                    (Trigger.DEFENCE,),
                    when=(Case.RANGED,),
                ),
            ),
        ),
    ),
    Skill(
        Attribute.STRENGTH,
        2,
        "parry",
        "格挡",
        msg_in("skill", "Parry"),
        msg(
            "Holding a melee weapon or shield, meet the next melee attack with 60% more defence "
            "and a 10% chance to stop it. What you hold wears instead of your armour."
        ),
        Power(
            sp=2,
            buffs=(
                Buff(
                    "parry",
                    (
                        Effect(Stat.DEFENCE_PERCENT, 60, (Case.MELEE,)),
                        Effect(Stat.NEGATE, 10, (Case.MELEE,)),
                    ),
                    (Trigger.DEFENCE,),
                    when=(Case.MELEE,),
                ),
            ),
        ),
    ),
    Skill(
        Attribute.STRENGTH,
        2,
        "sure_hit",
        "必中",
        msg_in("skill", "Sure Hit"),
        msg("Your next attack has +70 to hit. It can still graze or miss."),
        Power(sp=2, buffs=(SURE_HIT,)),
    ),
    Skill(
        Attribute.STRENGTH,
        3,
        "hot_blood",
        "热血",
        msg_in("skill", "Hot Blood"),
        msg("Your next attack is 50% stronger."),
        Power(sp=3, buffs=(HOT_BLOOD,)),
    ),
    Skill(
        Attribute.STRENGTH,
        3,
        "wild_dance",
        "武舞乱舞",
        msg_in("skill", "Wild Dance"),
        msg(
            "Your next melee attack strikes several enemies in one row. Each after the first "
            "costs a tenth of your maximum HP."
        ),
        Power(sp=0, buffs=(Buff("wild_dance", spent_by=(Trigger.ATTACK,), when=(Case.MELEE,)),)),
    ),
    Skill(
        Attribute.STRENGTH,
        3,
        "blood_slash",
        "血剑斩",
        msg_in("skill", "Blood Slash"),
        msg("If your next attack hits, it wounds even an armoured part."),
        Power(sp=2, buffs=(Buff("blood_slash", spent_by=(Trigger.ATTACK,)),)),
    ),
    Skill(
        Attribute.STRENGTH,
        4,
        "dual_mastery",
        "双手掌握",
        msg_in("skill", "Dual Mastery"),
        msg(
            "Two weapons no longer halve your damage. The second adds its effects and half its "
            "attack, or all of it with Born Strong."
        ),
    ),
    Skill(
        Attribute.STRENGTH,
        4,
        "burst_fang",
        "爆裂连牙",
        msg_in("skill", "Burst Fang"),
        msg(
            "Your next attack is 100% stronger. A hit takes 4 durability from armour at initial "
            "RP 100, 8 at 150 and all at 195, and wounds where the armour falls short."
        ),
        Power(
            sp=7,
            buffs=(Buff("burst_fang", (Effect(Stat.ATTACK_PERCENT, 100),), (Trigger.ATTACK,)),),
        ),
    ),
)
