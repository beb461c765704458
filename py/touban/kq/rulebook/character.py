"""Making a character."""

from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in

CHAPTER = Chapter(
    msg_in("kq rules", "Making a character"),
    (
        Entry(
            msg_in("kq rules", "Starting numbers"),
            "人物设定",
            msg(
                "Everyone begins with 10 HP, 8 SP, 10 satiety, a carrying limit of 10, 8 "
                "action points, 6 combat points and 1 attack. Every other number is 0."
            ),
            (
                Ruling(
                    45,
                    msg("HP and SP never return unaided, so 8 SP may be all that you get."),
                    msg(
                        "Two skills exist only to regain them, and the rulebook names no other way."
                    ),
                    setting=True,
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "The five attributes"),
            "属性",
            msg(
                "Share 13 points among Strength, Agility, Intellect, Vitality and Luck. "
                "Levels run from 0 to 5, and 2 is ordinary. Each level costs a point, "
                "and the fifth costs two."
            ),
            (
                Ruling(
                    19,
                    msg(
                        "Levels give no bonus or penalty until the GM fills in the attribute table."
                    ),
                    msg(
                        "The text refers to such bonuses but holds no figures. Some skills cost "
                        "more SP than anyone has, which hints at a lost table."
                    ),
                    setting=True,
                ),
                Ruling(
                    21,
                    msg(
                        "Reaching 5 takes 6 points in all. Points may be left over, and no level "
                        "starts below 0."
                    ),
                    msg(
                        "The two points are the price of the last step, and everyone builds up "
                        "from 0."
                    ),
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "Choosing skills"),
            "技能",
            msg(
                "A skill needs its attribute one level above its tier. Take up to two "
                "each of tiers 1 and 2, one each of tiers 3 and 4, and eight in all. "
                "Each attribute at 5 allows one skill fewer, but frees tiers 1 to 3 of "
                "its tree and makes one of that tree’s skills 1 SP cheaper."
            ),
            (
                Ruling(
                    20,
                    msg("Each tree has its own slots. No skill requires a lower one."),
                    msg(
                        "Shared slots would stop at six skills, and the limit of eight could "
                        "never be reached."
                    ),
                    setting=True,
                ),
                Ruling(
                    22,
                    msg(
                        "General skills are open while no attribute exceeds 3. They have two "
                        "slots a tier and count towards the eight."
                    ),
                    msg("The condition is worded as a maximum."),
                ),
                Ruling(
                    23,
                    msg(
                        "One character cannot hold both Love and Courage, or both Hope and Demon "
                        "King. Each of the last two has one holder in a game."
                    ),
                    msg(
                        "The text does not say how far the ban reaches, so we took the narrow "
                        "reading."
                    ),
                    setting=True,
                ),
                Ruling(
                    24,
                    msg("The discount goes only to a skill that costs 2 SP or more."),
                    msg(
                        "A cost cannot fall under 1, and that floor should not put a price on a "
                        "free skill."
                    ),
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "Talent and priority"),
            "天赋",
            msg(
                "The GM writes each character a talent. Take grade B, or let a d5 choose "
                "from S to D. Changing character lowers it a grade. In a clash the "
                "order is S, tier 4, A, tier 3, B, tier 2, C, tier 1, D."
            ),
            (
                Ruling(
                    25,
                    msg(
                        "On the d5, 1 is S and 5 is D. Nothing is lower than D, and the GM "
                        "settles a clash of equals."
                    ),
                    msg(
                        "That is the order in which the grades are printed; the rest is our choice."
                    ),
                ),
            ),
        ),
    ),
)
