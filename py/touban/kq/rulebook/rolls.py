"""Rolls and attacks."""

from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in

CHAPTER = Chapter(
    msg_in("kq rules", "Rolls and attacks"),
    (
        Entry(
            msg_in("kq rules", "Initial and modified RP"),
            "初始RP",
            msg(
                "Every check is a d200. The die, changed only by effects that name "
                "initial RP, is the initial RP. All other bonuses then give the modified "
                "RP."
            ),
            (
                Ruling(
                    7,
                    msg("RP may go below 1 or above 200."),
                    msg("Just one skill says what happens past 200, and only for itself."),
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "Result of an attack"),
            "命中",
            msg(
                "An attack misses at 5 or less, grazes under 100 (−90%), hits from 100, "
                "crits from 190 (+30%) and is an absolute crit from 198 (+50%). The GM "
                "may let a grade S talent overturn a miss or an absolute crit."
            ),
            (
                Ruling(
                    2,
                    msg(
                        "Initial RP decides a miss or a crit. Modified RP decides between a "
                        "graze and a hit."
                    ),
                    msg("If initial RP decided everything, no bonus to hit or evade would matter."),
                ),
                Ruling(
                    3,
                    msg(
                        "Only a die of 198 or more is an absolute crit. Instant Kill and Divine "
                        "Favour count as such a die."
                    ),
                    msg(
                        "Of two passages, the more exact one speaks of the die. By the other, "
                        "over a third of ambushes would qualify."
                    ),
                ),
                Ruling(
                    4,
                    msg(
                        "The target’s evasion comes off the modified RP. At worst it turns the "
                        "attack into a graze."
                    ),
                    msg("Evasion is measured in RP, yet defenders are given no roll."),
                    reconstructed=True,
                ),
                Ruling(
                    5,
                    msg("A crit whose modified RP is under 100 is just a graze."),
                    msg("Only the absolute crit is said to be sure of landing."),
                ),
                Ruling(
                    6,
                    msg("An absolute crit gets 50%, not 80%. A bonus to crit lowers the 190."),
                    msg(
                        "They are separate results, and the text treats the crit point as "
                        "something that can move."
                    ),
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "Working out damage"),
            "最终伤害",
            msg(
                "Damage is attack power times the attack percentage, less defence times "
                "the defence percentage. Attack power is the weapon plus base attack. "
                "Defence is all worn armour plus base defence."
            ),
            (
                Ruling(
                    8,
                    msg("The defence percentage multiplies armour as well as base defence."),
                    msg(
                        "The printed brackets do not balance. Base defence is usually 0, so "
                        "multiplying it alone would make several skills useless."
                    ),
                    reconstructed=True,
                    setting=True,
                ),
                Ruling(
                    9,
                    msg(
                        "Percentages are added to 100 and stop at 0. Changes to final damage "
                        "come afterwards."
                    ),
                    msg("Each is written as a plus or minus on the same figure."),
                    setting=True,
                ),
                Ruling(
                    10,
                    msg(
                        "Neither defence nor damage goes below 0. A body wound is counted before "
                        "the percentage."
                    ),
                    msg("Our choice: a blow should never heal, and guarding should never hurt."),
                ),
                Ruling(
                    11,
                    msg(
                        "HP keeps its fractions. Final damage is rounded to a hundredth, halves up."
                    ),
                    msg("The dying state lies between 0 and 1 HP, so fractions must exist."),
                ),
                Ruling(
                    13,
                    msg(
                        "Melee Expert’s point is multiplied with the weapon’s. Fists are melee, "
                        "add no attack and do not get it."
                    ),
                    msg("The skill improves the weapon. Fists are our choice."),
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "Weapon types"),
            "武器类别",
            msg(
                "Blunt weapons stun 10% of the time. A blade names two body parts and "
                "deals its damage once. Thrown weapons have +30 to hit and leave your "
                "hand. Guns and bows use ammunition; an empty one strikes with 1 attack "
                "and has a 30% chance to break. A melee weapon has a 30% chance to lose "
                "1 durability with each blow."
            ),
            (
                Ruling(
                    14,
                    msg("A graze can wear a weapon too. A miss cannot."),
                    msg(
                        "The rule for grazes says so, and it is more particular than the rule "
                        "for wear."
                    ),
                ),
                Ruling(
                    17,
                    msg("Only a hit or better can stun. Shockwave makes the chance 30%."),
                    msg("We read its 20% as added points. Leaving out grazes is our choice."),
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "Wearing armour"),
            "防具",
            msg(
                "Armour is worn on the head, body, hands and feet, and as an accessory. "
                "A hit takes 1 durability from the armour on the part struck, or wounds "
                "that part if it is bare."
            ),
            (
                Ruling(
                    15,
                    msg(
                        "A hit wounds even if it deals no damage. An attack that a skill stops "
                        "altogether does not."
                    ),
                    msg("The rule asks for a hit, not for damage. The exception is our choice."),
                ),
                Ruling(
                    16,
                    msg(
                        "One piece covers both hands or both feet, and a shield counts as hand "
                        "armour. Accessories cannot be aimed at. Gear at 0 durability breaks "
                        "once the attack is over."
                    ),
                    msg(
                        "Our choice: there are five slots for six body parts, and nothing on "
                        "breaking."
                    ),
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "Handling weapons"),
            "双持",
            msg(
                "With a weapon in each hand you cannot use a shield, only the main "
                "weapon counts, and final damage is halved. Switching weapons is free. "
                "In a fight it takes 1 point and your turn to load a gun, change armour, "
                "hand over a weapon or fetch a thrown one. Arrows load for free. After "
                "the fight, fetching is free, or 2 points if you left and came back."
            ),
            (
                Ruling(
                    80,
                    msg(
                        "Once you have left the area, fetching a thrown weapon takes a search "
                        "RP of 100."
                    ),
                    msg("The rulebook makes it a search that can fail. The 100 is our choice."),
                ),
            ),
        ),
    ),
)
