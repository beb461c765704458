"""Making a character."""

from touban.kq import build, character
from touban.kq.effects import Grade, Stat
from touban.kq.mechanics.base_effects import BASE
from touban.kq.rulebook.rulings import Ruled
from touban.kq.settings import MAX_LEVEL
from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in

CHAPTER = Chapter(
    msg_in("kq rules", "Making a character"),
    Entry(
        msg_in("kq rules", "Starting numbers"),
        "人物设定",
        msg(
            "Everyone begins with {hp} HP, {sp} SP, {satiety} satiety, a carrying limit of "
            "{carry}, {ap} action points, {cp} combat points and {attack} attack. Every other "
            "number is 0.",
            hp=BASE[Stat.MAX_HP],
            sp=BASE[Stat.MAX_SP],
            satiety=character.STARTING_SATIETY,
            carry=BASE[Stat.CARRY],
            ap=BASE[Stat.AP],
            cp=BASE[Stat.CP],
            attack=BASE[Stat.ATTACK],
        ),
        Ruling(
            Ruled.NO_NATURAL_RECOVERY,
            msg(
                "HP and SP never return unaided, so {sp} SP may be all that you get.",
                sp=BASE[Stat.MAX_SP],
            ),
            msg("Two skills exist only to regain them, and the rulebook names no other way."),
            setting=True,
        ),
    ),
    Entry(
        msg_in("kq rules", "The five attributes"),
        "属性",
        msg(
            "Share {points} points among Strength, Agility, Intellect, Vitality and Luck. Levels "
            "run from 0 to {top}, and 2 is ordinary. Each level costs a point, and the last "
            "costs {last}.",
            last=build.Build((MAX_LEVEL,)).points - build.Build((MAX_LEVEL - 1,)).points,
            points=build.POINTS,
            top=MAX_LEVEL,
        ),
        Ruling(
            Ruled.ATTRIBUTE_TABLE,
            msg("Levels give no bonus or penalty until the GM fills in the attribute table."),
            msg(
                "The text refers to such bonuses but holds no figures. Some skills cost more SP "
                "than anyone has, which hints at a lost table."
            ),
            setting=True,
        ),
        Ruling(
            Ruled.PRICE_OF_TOP_LEVEL,
            msg(
                "Reaching {top} takes {points} points in all. Points may be left over, and no "
                "level starts below 0.",
                top=MAX_LEVEL,
                points=build.Build((MAX_LEVEL, 0, 0, 0, 0)).points,
            ),
            msg("The two points are the price of the last step, and everyone builds up from 0."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Choosing skills"),
        "技能",
        msg(
            "A skill needs its attribute one level above its tier. Take up to {first} of tier 1, "
            "{second} of tier 2, {third} of tier 3, {fourth} of tier 4, and {most} in all. Each "
            "attribute at {top} allows one skill fewer, but frees tiers 1 to 3 of its tree and "
            "makes one of that tree’s skills {sp} SP cheaper.",
            top=MAX_LEVEL,
            sp=build.DISCOUNT,
            first=build.SLOTS[1],
            second=build.SLOTS[2],
            third=build.SLOTS[3],
            fourth=build.SLOTS[4],
            most=build.MAX_SKILLS,
        ),
        Ruling(
            Ruled.SLOTS_PER_TREE,
            msg("Each tree has its own slots. No skill requires a lower one."),
            msg(
                "Shared slots would stop at {slots} skills, and the limit of {most} could never "
                "be reached.",
                slots=sum(build.SLOTS.values()),
                most=build.MAX_SKILLS,
            ),
            setting=True,
        ),
        Ruling(
            Ruled.GENERAL_SKILLS,
            msg(
                "General skills are open while no attribute exceeds {ceiling}. They have {slots} "
                "slots a tier and count towards the {most}.",
                slots=build.SLOTS[1],
                ceiling=build.GENERAL_CEILING,
                most=build.MAX_SKILLS,
            ),
            msg("The condition is worded as a maximum."),
        ),
        Ruling(
            Ruled.RIVAL_SKILLS,
            msg(
                "One character cannot hold both Love and Courage, or both Hope and Demon King. "
                "Each of the last two has one holder in a game."
            ),
            msg("The text does not say how far the ban reaches, so we took the narrow reading."),
            setting=True,
        ),
        Ruling(
            Ruled.DISCOUNT_FLOOR,
            msg(
                "The discount goes only to a skill that costs {sp} SP or more.",
                sp=build.LOWEST_SP + 1,
            ),
            msg(
                "A cost cannot fall under {sp}, and that floor should not put a price on a free "
                "skill.",
                sp=build.LOWEST_SP,
            ),
        ),
    ),
    Entry(
        msg_in("kq rules", "Talent and priority"),
        "天赋",
        msg(
            "The GM writes each character a talent. Take grade B, or let a d{sides} choose from S "
            "to D. Changing character lowers it a grade. In a clash the order is S, tier 4, A, "
            "tier 3, B, tier 2, C, tier 1, D.",
            sides=len(Grade),
        ),
        Ruling(
            Ruled.GRADE_ORDER,
            msg(
                "On the d{sides}, 1 is S and {sides} is D. Nothing is lower than D, and the GM "
                "settles a clash of equals.",
                sides=len(Grade),
            ),
            msg("That is the order in which the grades are printed; the rest is our choice."),
        ),
    ),
)
