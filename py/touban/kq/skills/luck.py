"""The luck tree (运)."""

from touban.kq.effects import Buff, Case, Effect, Power, Reach, Stat
from touban.kq.settings import Attribute
from touban.kq.skills.skill import Skill
from touban.text import msg, msg_in

SKILLS = (
    Skill(
        Attribute.LUCK,
        1,
        "blessed",
        "幸运加护",
        msg_in("skill", "Blessed"),
        msg("Every RP that concerns you moves 10 your way, attacks on you included."),
        Power(
            (
                Effect(Stat.INITIAL, 10),
                Effect(Stat.INITIAL, -10, reach=Reach.ATTACKER),
                Effect(Stat.ENCOUNTER, 10),
                Effect(Stat.TRAP_EVADE, 10),
            )
        ),
    ),
    Skill(
        Attribute.LUCK,
        1,
        "lucky_break",
        "幸运机会",
        msg_in("skill", "Lucky Break"),
        msg(
            "The next damage that you take has a 50% chance to be halved and a 20% chance to grow"
            " by half."
        ),
        Power(sp=0, buffs=(Buff("lucky_break"),), per_round=3),
    ),
    Skill(
        Attribute.LUCK,
        1,
        "fork_of_fate",
        "命运分岔",
        msg_in("skill", "Fork of Fate"),
        msg(
            "The next roll that concerns you has a 50% chance to move 100 your way and a 20% "
            "chance to move 200 against you."
        ),
        Power(sp=0, buffs=(Buff("fork_of_fate"),), per_round=3),
    ),
    Skill(
        Attribute.LUCK,
        2,
        "devour_fate",
        "命灵吞噬",
        msg_in("skill", "Devour Fate"),
        msg("Take 30 initial RP from someone acting in your area, for your own next action."),
        Power(sp=3),
        aimed=True,
    ),
    Skill(
        Attribute.LUCK,
        2,
        "sixth_sense",
        "第六感",
        msg_in("skill", "Sixth Sense"),
        msg(
            "Against an ambush, betrayal, trap or ranged attack, you and your teammates here have"
            " +30 to evade and a 30% chance to be unharmed."
        ),
        Power(
            (
                Effect(Stat.EVADE, 30, (Case.SURPRISE, Case.RANGED), reach=Reach.PARTY),
                Effect(Stat.TRAP_EVADE, 30, reach=Reach.PARTY),
                Effect(Stat.NEGATE, 30, (Case.SURPRISE, Case.RANGED, Case.TRAP), reach=Reach.PARTY),
            ),
            per_round=2,
        ),
    ),
    Skill(
        Attribute.LUCK,
        2,
        "bequeath_fate",
        "命运继承",
        msg_in("skill", "Bequeath Fate"),
        msg(
            "Hand a share of your next initial RP to someone in your area, for their action after"
            " yours."
        ),
        Power(sp=3),
        aimed=True,
    ),
    Skill(
        Attribute.LUCK,
        3,
        "beyond_fate",
        "超越命运",
        msg_in("skill", "Beyond Fate"),
        msg("When a die shows under 50, you may add a second one. A sum over 200 counts as 1."),
        Power(sp=0, buffs=(Buff("beyond_fate"),), per_round=3, per_game=20),
    ),
    Skill(
        Attribute.LUCK,
        3,
        "doom",
        "命运毁灭",
        msg_in("skill", "Doom"),
        msg("Any one player, anywhere, loses 100 from their next initial RP."),
        Power(sp=5),
        aimed=True,
    ),
    Skill(
        Attribute.LUCK,
        3,
        "lucky_star",
        "幸运星",
        msg_in("skill", "Lucky Star"),
        msg(
            "Bind yourself to a teammate and take up to two gifts: 6 HP, 3 SP, one luck skill "
            "that cannot backfire, or one harmless trap. If you part or they die, each gift "
            "is called in: the HP costs 10, the SP costs 8, the skill turns your next two "
            "rolls into ones, and the trap is repaid with one of the GM’s."
        ),
        Power(sp=0, per_round=1),
        aimed=True,
    ),
    Skill(
        Attribute.LUCK,
        4,
        "divine_favour",
        "神之眷顾",
        msg_in("skill", "Divine Favour"),
        msg(
            "The GM gives you a stroke of luck each round. In a fight you may take instead an "
            "attack at initial RP 200, or one enemy attack that misses."
        ),
        Power(sp=0, per_round=1),
        aimed=True,
    ),
    Skill(
        Attribute.LUCK,
        4,
        "lucky_aura",
        "祥瑞体质",
        msg_in("skill", "Lucky Aura"),
        msg(
            "Everyone else who acts in your area loses 20 initial RP. All that they lose is added"
            " to your next action."
        ),
        Power((Effect(Stat.INITIAL, -20, reach=Reach.OTHERS),)),
    ),
)
