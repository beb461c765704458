"""The three rolls of an attack."""

from fractions import Fraction

from touban.d2.fight.attack import damage
from touban.d2.fight.attack.damage import CHIP_DIVISOR, CHIP_RATIO
from touban.d2.fight.attack.gear_damage import SUNDER_MARGIN, SUNDER_STAT
from touban.d2.fight.commands import CALLED_PENALTIES
from touban.d2.gear import ARMS_LENGTH, DICE_PER_BREAK
from touban.d2.mechanics import harm
from touban.d2.rulebook.rulings import Ruled
from touban.d2.settings import Settings
from touban.d2.shares import in_words
from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in
from touban.typed import write_number

CHAPTER = Chapter(
    msg_in("rule", "An attack"),
    Entry(
        msg_in("rule", "The hit roll"),
        "命中",
        msg(
            "The attacker’s precision must roll higher than the defender’s evasion. Area effects, "
            "curses and similar skills may skip this."
        ),
        Ruling(
            Ruled.EVASION_IS_SPEED,
            msg("Evasion rolls speed, unless the sheet gives it a score of its own."),
            msg("It is never defined, but the example of a boosted dodge starts from speed."),
        ),
        Ruling(
            Ruled.TIES,
            msg("On equal totals a hit misses, a defence holds, and a contest changes nothing."),
            msg("The one who acts is always asked for the higher number."),
        ),
        Ruling(
            Ruled.EVADE_THEN_DEFEND,
            msg("A defender first evades and, failing that, defends. Neither has to be declared."),
            msg("The whirl spells out this very sequence."),
        ),
    ),
    Entry(
        msg_in("rule", "Damage"),
        "傷害",
        msg(
            "Physical or magic is rolled against the defender’s physical, or against perception "
            "if the damage is magical. The defender loses the difference."
        ),
        Ruling(
            Ruled.GEAR_DICE,
            msg(
                "A weapon’s dice join the damage pool, and armour’s join physical defence. Magic "
                "armour is entered apart, and contests use no gear."
            ),
            msg("Gear dice are mentioned only where gear breaks, with no word on their use."),
            setting=True,
        ),
        Ruling(
            Ruled.DAMAGE_KIND,
            msg(
                "The kind of damage picks the defence, whichever stat is rolled. A flaming weapon "
                "makes one roll of physical plus the magic spent, resisted by physical."
            ),
            msg("The book describes no second roll for the magical part."),
        ),
        Ruling(
            Ruled.SEVERAL_TARGETS,
            msg(
                "Against several targets the attacker rolls and pays once. Each target defends "
                "and checks speed alone."
            ),
            msg("Area moves are said to strike everyone equally."),
        ),
    ),
    Entry(
        msg_in("rule", "Chip damage"),
        "防禦成功",
        msg(
            "A defence that holds still lets through {share} of the attack, at most {cap}, unless "
            "it is over {ratio} times the attack.",
            cap=damage.CHIP_CAP,
            share=in_words(Fraction(1, CHIP_DIVISOR)),
            ratio=write_number(CHIP_RATIO),
        ),
        Ruling(
            Ruled.CHIP_FROM_TOTAL,
            msg("The tenth is taken of the rolled total."),
            msg("The rule says dice, but its example divides the total."),
        ),
        Ruling(
            Ruled.NARROW_WIN,
            msg(
                "A narrow win may hurt less than a loss: {total} against {less} deals 1, and "
                "{total} against {total} deals {cap}.",
                total=damage.FULL_CHIP_ATTACK,
                less=damage.FULL_CHIP_ATTACK - 1,
                cap=damage.CHIP_CAP,
            ),
            msg("It is odd, but both rules are clear."),
            setting=True,
        ),
    ),
    Entry(
        msg_in("rule", "Speed check"),
        "速度判定",
        msg(
            "When a defence fails, both sides roll speed. An attacker with at least {faster} "
            "times the defender’s total deals more; one with {slower} times or less deals half.",
            faster=write_number(damage.FASTER_RATIO),
            slower=write_number(damage.SLOWER_RATIO),
        ),
        Ruling(
            Ruled.SPEED_BONUS,
            msg(
                "The faster attacker multiplies damage by {factor}.",
                factor=write_number(Settings().speed_bonus),
            ),
            msg(
                "That is the rule as given, although its example turns 4 into 6, which would need "
                "1.5."
            ),
            setting=True,
        ),
    ),
    Entry(
        msg_in("rule", "Techniques"),
        "技術",
        msg(
            "Uses of magic are written down and approved beforehand; physical spending needs no "
            "approval. Only direct damage gains dice from its cost."
        ),
        Ruling(
            Ruled.TECHNIQUE_RANGE,
            msg(
                "A technique without a weapon has no range limit until it is given one. Unless it "
                "says otherwise, it is a projectile if it deals direct damage and rolls to hit, "
                "and an area strikes only foes. One for allies or its user is no attack: nobody "
                "evades or resists it. A ranged weapon, a roped one or a disarming whip has no "
                "limit until its reach is set above {reach} m.",
                reach=ARMS_LENGTH,
            ),
            msg("The book gives no ranges, and its own area moves strike only foes."),
        ),
    ),
    Entry(
        msg_in("rule", "Called shot"),
        "部位攻擊",
        msg(
            "Aiming at a body part costs from {least} for something as large as a torso to {most} "
            "for an eye. Enough damage ruins the part.",
            least=CALLED_PENALTIES[0],
            most=CALLED_PENALTIES[-1],
        ),
        Ruling(
            Ruled.CALLED_SHOT,
            msg("The penalty is in hit dice, and the GM picks it. The damage also comes off HP."),
            msg("The example turns 60 precision into 35d2."),
        ),
    ),
    Entry(
        msg_in("rule", "Breaking gear"),
        "破甲、碎武",
        msg(
            "With an attack stat of {stat} or more you may strike armour or a weapon. Winning by "
            "{margin} fixes {dice} of its dice at 1, until none are left and it breaks.",
            stat=SUNDER_STAT,
            margin=SUNDER_MARGIN,
            dice=DICE_PER_BREAK,
        ),
        Ruling(
            Ruled.BREAKING_GEAR,
            msg(
                "The full stat must reach {stat}, and the wearer loses no HP. Broken gear adds "
                "nothing.",
                stat=SUNDER_STAT,
            ),
            msg("The requirement names a stat, and the blow is aimed at the gear."),
        ),
        Ruling(
            Ruled.MAGIC_ARMOUR,
            msg("Magic damage breaks magic armour, if the target wears any."),
            msg("That is the armour which meets the blow."),
        ),
    ),
    Entry(
        msg_in("rule", "Falls"),
        "墜落、砸傷",
        msg(
            "Every {metres} m of a fall deals {dice}d2. A falling object deals the same, and 1 "
            "more for every {kilograms} kg.",
            metres=harm.FALL_STEP_METRES,
            dice=harm.FALL_STEP_DICE,
            kilograms=harm.KILOGRAMS_A_POINT,
        ),
        Ruling(
            Ruled.FALLS,
            msg("Part of a step counts for nothing, and there is no defence roll."),
            msg("The examples use whole steps, and mention no defence."),
        ),
    ),
)
