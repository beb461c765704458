"""Rolls and attacks."""

from touban.kq import character, items, ladder
from touban.kq.effects import Case, Stat
from touban.kq.ladder import BAND_PERCENT, Band
from touban.kq.mechanics import checks
from touban.kq.mechanics.base_effects import BASE
from touban.kq.rulebook.numbers import bonus, price
from touban.kq.rulebook.rulings import Ruled
from touban.kq.settings import DIE
from touban.kq.skills import strength
from touban.kq.steps import Verb
from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in

CHAPTER = Chapter(
    msg_in("kq rules", "Rolls and attacks"),
    Entry(
        msg_in("kq rules", "Initial and modified RP"),
        "初始RP",
        msg(
            "Every check is a d{die}. The die, changed only by effects that name initial RP, is "
            "the initial RP. All other bonuses then give the modified RP.",
            die=DIE,
        ),
        Ruling(
            Ruled.RP_IS_UNBOUNDED,
            msg("RP may go below 1 or above {die}.", die=DIE),
            msg("Just one skill says what happens past {die}, and only for itself.", die=DIE),
        ),
    ),
    Entry(
        msg_in("kq rules", "Result of an attack"),
        "命中",
        msg(
            "An attack misses at {miss} or less, grazes under {hit} (−{graze_loss}%), hits from "
            "{hit}, crits from {crit} (+{crit_gain}%) and is an absolute crit from {absolute} "
            "(+{absolute_gain}%). The GM may let a grade S talent overturn a miss or an absolute "
            "crit.",
            miss=ladder.MISS_UP_TO,
            hit=ladder.HIT_FROM,
            graze_loss=-BAND_PERCENT[Band.GRAZE],
            crit=ladder.CRIT_FROM,
            crit_gain=BAND_PERCENT[Band.CRIT],
            absolute=ladder.ABSOLUTE_FROM,
            absolute_gain=BAND_PERCENT[Band.ABSOLUTE],
        ),
        Ruling(
            Ruled.WHICH_RP_DECIDES,
            msg(
                "Initial RP decides a miss or a crit. Modified RP decides between a graze and a "
                "hit."
            ),
            msg("If initial RP decided everything, no bonus to hit or evade would matter."),
        ),
        Ruling(
            Ruled.ABSOLUTE_CRIT_IS_THE_DIE,
            msg(
                "Only a die of {absolute} or more is an absolute crit. Instant Kill and Divine "
                "Favour count as such a die.",
                absolute=ladder.ABSOLUTE_FROM,
            ),
            msg(
                "Of two passages, the more exact one speaks of the die. By the other, over a "
                "third of ambushes would qualify."
            ),
        ),
        Ruling(
            Ruled.EVASION_LOWERS_RP,
            msg(
                "The target’s evasion comes off the modified RP. At worst it turns the attack "
                "into a graze."
            ),
            msg("Evasion is measured in RP, yet defenders are given no roll."),
            reconstructed=True,
        ),
        Ruling(
            Ruled.CRIT_CAN_GRAZE,
            msg("A crit whose modified RP is under {hit} is just a graze.", hit=ladder.HIT_FROM),
            msg("Only the absolute crit is said to be sure of landing."),
        ),
        Ruling(
            Ruled.CRITS_DO_NOT_STACK,
            msg(
                "An absolute crit gets {gain}%, not {both}%. A bonus to crit lowers the {crit}.",
                gain=BAND_PERCENT[Band.ABSOLUTE],
                both=BAND_PERCENT[Band.ABSOLUTE] + BAND_PERCENT[Band.CRIT],
                crit=ladder.CRIT_FROM,
            ),
            msg(
                "They are separate results, and the text treats the crit point as something that "
                "can move."
            ),
        ),
    ),
    Entry(
        msg_in("kq rules", "Working out damage"),
        "最终伤害",
        msg(
            "Damage is attack power times the attack percentage, less defence times the defence "
            "percentage. Attack power is the weapon plus base attack. Defence is all worn armour "
            "plus base defence."
        ),
        Ruling(
            Ruled.DEFENCE_PERCENT_COVERS_ARMOUR,
            msg("The defence percentage multiplies armour as well as base defence."),
            msg(
                "The printed brackets do not balance. Base defence is usually 0, so multiplying "
                "it alone would make several skills useless."
            ),
            reconstructed=True,
            setting=True,
        ),
        Ruling(
            Ruled.PERCENTAGES_ADD,
            msg(
                "Percentages are added to {base} and stop at 0. Changes to final damage come "
                "afterwards.",
                base=BASE[Stat.ATTACK_PERCENT],
            ),
            msg("Each is written as a plus or minus on the same figure."),
            setting=True,
        ),
        Ruling(
            Ruled.NO_NEGATIVE_DAMAGE,
            msg(
                "Neither defence nor damage goes below 0. A body wound is counted before the "
                "percentage."
            ),
            msg("Our choice: a blow should never heal, and guarding should never hurt."),
        ),
        Ruling(
            Ruled.HP_KEEPS_FRACTIONS,
            msg("HP keeps its fractions. Final damage is rounded to a hundredth, halves up."),
            msg(
                "The dying state lies between 0 and {dying} HP, so fractions must exist.",
                dying=character.DYING_BELOW,
            ),
        ),
        Ruling(
            Ruled.MELEE_EXPERT_AND_FISTS,
            msg(
                "Melee Expert’s point is multiplied with the weapon’s. Fists are melee, add no "
                "attack and do not get it."
            ),
            msg("The skill improves the weapon. Fists are our choice."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Weapon types"),
        "武器类别",
        msg(
            "Blunt weapons stun {stun}% of the time. A blade names {parts} body parts and deals "
            "its damage once. Thrown weapons have +{thrown} to hit and leave your hand. Guns and "
            "bows use ammunition; an empty one strikes with {attack} attack and has a {chance}% "
            "chance to break. A melee weapon has a {chance}% chance to lose {wear} durability "
            "with each blow.",
            parts=items.BLADE_PARTS,
            stun=bonus(Case.BLUNT),
            thrown=bonus(Case.THROWN),
            attack=items.EMPTY_GUN_ATTACK,
            chance=items.WEAR_CHANCE,
            wear=items.WEAR,
        ),
        Ruling(
            Ruled.GRAZE_WEARS,
            msg("A graze can wear a weapon too. A miss cannot."),
            msg("The rule for grazes says so, and it is more particular than the rule for wear."),
        ),
        Ruling(
            Ruled.ONLY_HITS_STUN,
            msg(
                "Only a hit or better can stun. Shockwave makes the chance {chance}%.",
                chance=bonus(Case.BLUNT) + strength.SHOCKWAVE.amounts[Stat.STUN],
            ),
            msg(
                "We read its {added}% as added points. Leaving out grazes is our choice.",
                added=strength.SHOCKWAVE.amounts[Stat.STUN],
            ),
        ),
    ),
    Entry(
        msg_in("kq rules", "Wearing armour"),
        "防具",
        msg(
            "Armour is worn on the head, body, hands and feet, and as an accessory. A hit takes "
            "{wear} durability from the armour on the part struck, or wounds that part if it is "
            "bare.",
            wear=items.WEAR,
        ),
        Ruling(
            Ruled.HIT_ALWAYS_WOUNDS,
            msg(
                "A hit wounds even if it deals no damage. An attack that a skill stops altogether "
                "does not."
            ),
            msg("The rule asks for a hit, not for damage. The exception is our choice."),
        ),
        Ruling(
            Ruled.WHAT_ARMOUR_COVERS,
            msg(
                "One piece covers both hands or both feet, and a shield counts as hand armour. "
                "Accessories cannot be aimed at. Gear at 0 durability breaks once the attack is "
                "over."
            ),
            msg("Our choice: there are five slots for six body parts, and nothing on breaking."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Handling weapons"),
        "双持",
        msg(
            "With a weapon in each hand you cannot use a shield, only the main weapon counts, and "
            "final damage is {percent}% less. Switching weapons is free. In a fight it takes "
            "{errand} point and your turn to load a gun, change armour, hand over a weapon or "
            "fetch a thrown one. Arrows load for free. After the fight, fetching is free, or "
            "{search} points if you left and came back.",
            percent=-items.UNTRAINED_PERCENT,
            errand=price(Verb.RELOAD),
            search=price(Verb.SEARCH),
        ),
        Ruling(
            Ruled.MISLAID_WEAPON,
            msg(
                "Once you have left the area, fetching a thrown weapon takes a search RP of {rp}.",
                rp=checks.MISLAID,
            ),
            msg(
                "The rulebook makes it a search that can fail. The {rp} is our choice.",
                rp=checks.MISLAID,
            ),
        ),
    ),
)
