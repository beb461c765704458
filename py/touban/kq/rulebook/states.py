"""States and upkeep."""

from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in

CHAPTER = Chapter(
    msg_in("kq rules", "States and upkeep"),
    (
        Entry(
            msg_in("kq rules", "Low HP"),
            "重伤",
            msg(
                "From 1 to 4 HP you are badly hurt, and actions cost 1 more. Under 1 you "
                "are dying and cannot act."
            ),
            (
                Ruling(
                    12,
                    msg("At 0 HP you die."),
                    msg("The rulebook never says it, but Fighting Spirit exists to prevent it."),
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "Wounded parts"),
            "负伤",
            msg(
                "Head: −40 to hit and search. Hand: −20% attack and 5 less carried; with "
                "both, no second or two-handed weapon. Foot: −20 to all evasion and no "
                "skills that add movement; with both, moving costs 1 more. Body: −3 "
                "defence, and each action costs 1 HP. Wounds do not heal by themselves."
            ),
            (
                Ruling(
                    47,
                    msg(
                        "A body wound bleeds after each action that costs points, and stops at "
                        "0.1 HP."
                    ),
                    msg(
                        "It is meant to stop at dying, which whole points would skip. The 0.1 is "
                        "our choice."
                    ),
                ),
                Ruling(
                    48,
                    msg("The second hand or foot adds only the penalty listed for both."),
                    msg("Counting hands twice would leave a carrying limit of 0."),
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "Poison and stun"),
            "中毒",
            msg(
                "Poison takes 2 HP and 1 SP as each round ends, until it is cured. "
                "Poisoned food or medicine also costs as much HP as it would have "
                "restored. A stun takes your next turn and your next response."
            ),
            (
                Ruling(
                    79,
                    msg(
                        "A stun also bars pursuit, a turn shared with teammates, and skills "
                        "used as a response. It ends with the round, unless the fight goes on "
                        "into the next."
                    ),
                    msg("Our choice: the end of a day should not change a fight that is paused."),
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "Carrying too much"),
            "超重",
            msg(
                "Over your limit, actions cost 1 more. Over one and a half times the "
                "limit, you cannot act."
            ),
            (
                Ruling(
                    49,
                    msg(
                        "You can always drop things. Someone dying must wait for a teammate or a "
                        "passive skill."
                    ),
                    msg("Dropping costs nothing, so it is not an action."),
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "Hunger"),
            "饱食度",
            msg(
                "Satiety falls by 3 a round. Under 0 you are hungry: −2 action points, "
                "−20 to hit and evade, −30% attack. Under −10 you are weak: −4, −30 and "
                "−50%. Under −20 you die. Over 10 you are sluggish: −2 and −20. From 20 "
                "you cannot act."
            ),
            (
                Ruling(
                    42,
                    msg(
                        "Exactly 0 or 10 is fine, and exactly −20 is alive. The state is set as "
                        "the round starts, so a meal helps from the next one."
                    ),
                    msg("We follow the printed signs and timing to the letter."),
                ),
                Ruling(
                    43,
                    msg(
                        "Only the worst hunger state counts. It does add to wounds and other "
                        "states."
                    ),
                    msg("Each state comes with a complete list of its own penalties."),
                ),
                Ruling(
                    44,
                    msg(
                        "You can eat past your limit. A Glutton starts at 10, is sluggish over "
                        "20 and cannot act from 30."
                    ),
                    msg(
                        "States above the limit could not occur otherwise, and a higher limit "
                        "must mean something."
                    ),
                ),
            ),
        ),
        Entry(
            msg_in("kq rules", "Between rounds"),
            "",
            msg(
                "A round ends with poison, loss of HP above the maximum, hunger, lapsing "
                "effects and teams. The next starts with the hunger state, closing "
                "wounds, regained HP and SP, and fresh points."
            ),
            (
                Ruling(
                    46,
                    msg(
                        "That is the order, and so poison can kill before you regenerate. SP "
                        "stops at 0."
                    ),
                    msg(
                        "The order is our choice. Only a body wound is said to stop short of death."
                    ),
                ),
            ),
        ),
    ),
)
