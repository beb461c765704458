"""The vitality tree (体)."""

from touban.kq.effects import Buff, Case, Clock, Effect, Power, Stat, Trigger
from touban.kq.settings import Attribute
from touban.kq.skills.skill import Skill
from touban.text import msg, msg_in

UNYIELDING = Buff("unyielding", (Effect(Stat.DEFENCE_PERCENT, 40),), (Trigger.DEFENCE,))

SKILLS = (
    Skill(
        Attribute.VITALITY,
        1,
        "hp_recovery",
        "HP回复",
        msg_in("skill", "HP Recovery"),
        msg("Regain 3 HP as each round starts."),
        Power((Effect(Stat.HP_REGEN, 3),)),
    ),
    Skill(
        Attribute.VITALITY,
        1,
        "guard_stance",
        "防御姿势",
        msg_in("skill", "Guard Stance"),
        msg("Defending, for yourself or as cover, gives 1 more defence."),
        Power((Effect(Stat.DEFENCE, 1, (Case.DEFEND, Case.COVER_DEFEND)),)),
    ),
    Skill(
        Attribute.VITALITY,
        1,
        "glutton",
        "吃货",
        msg_in("skill", "Glutton"),
        msg(
            "You hold 10 more satiety and lose 1 more a round. Poisoned food still poisons you, "
            "but feeds you half and costs no HP."
        ),
        Power((Effect(Stat.SATIETY_CAP, 10), Effect(Stat.APPETITE, 1))),
    ),
    Skill(
        Attribute.VITALITY,
        2,
        "iron_skin",
        "钢铁皮肤",
        msg_in("skill", "Iron Skin"),
        msg("As each round starts all your wounds close, and each gives back 2 HP."),
    ),
    Skill(
        Attribute.VITALITY,
        2,
        "second_wind",
        "再动",
        msg_in("skill", "Second Wind"),
        msg("Gain 5 action points."),
        Power(sp=3, per_round=1, gain_ap=5),
    ),
    Skill(
        Attribute.VITALITY,
        2,
        "unyielding",
        "不屈",
        msg_in("skill", "Unyielding"),
        msg("Meet the next attack with 40% more defence."),
        Power(sp=2, buffs=(UNYIELDING,)),
    ),
    Skill(
        Attribute.VITALITY,
        3,
        "regenerate",
        "超速再生",
        msg_in("skill", "Regenerate"),
        msg("Regain the HP that the last blow took from you."),
        Power(sp=5, per_round=2),
    ),
    Skill(
        Attribute.VITALITY,
        3,
        "efficient_care",
        "高效医疗",
        msg_in("skill", "Efficient Care"),
        msg("Medicine and skills heal you twice as much."),
        Power((Effect(Stat.HEALING_PERCENT, 100),)),
    ),
    Skill(
        Attribute.VITALITY,
        3,
        "iron_wall",
        "铁壁",
        msg_in("skill", "Iron Wall"),
        msg("You have 40% more defence against every attack this round."),
        Power(sp=5, buffs=(Buff("iron_wall", (Effect(Stat.DEFENCE_PERCENT, 40),)),)),
    ),
    Skill(
        Attribute.VITALITY,
        4,
        "guts",
        "根性",
        msg_in("skill", "Guts"),
        msg(
            "Your HP becomes 1.5 times its maximum, or twice with Efficient Care, and the excess "
            "goes at the end of the round. Never in two rounds running."
        ),
        Power(sp=6, per_round=1),
    ),
    Skill(
        Attribute.VITALITY,
        4,
        "fighting_spirit",
        "斗志",
        msg_in("skill", "Fighting Spirit"),
        msg(
            "A killing blow leaves you at half HP, or full with Efficient Care, with 5 more "
            "action points and the next turn. Through the next round you have +3 attack, +30 to "
            "hit and 30% more attack."
        ),
        Power(
            buffs=(
                Buff(
                    "fighting_spirit",
                    (Effect(Stat.ATTACK, 3), Effect(Stat.HIT, 30), Effect(Stat.ATTACK_PERCENT, 30)),
                    clock=Clock.NEXT_ROUND,
                ),
            ),
            per_game=1,
            gain_ap=5,
        ),
    ),
)
