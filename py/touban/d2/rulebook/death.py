"""Dying."""

from touban.d2.mechanics.death import SAVE_TARGET
from touban.d2.rulebook.rulings import Ruled
from touban.d2.statuses.states import COUNTDOWN_ROUNDS, SAVES_NEEDED
from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in

CHAPTER = Chapter(
    msg_in("rule", "Death"),
    Entry(
        msg_in("rule", "Death saves"),
        "死亡檢定",
        msg(
            "At 0 HP a player character or special NPC falls unconscious and rolls d100 each "
            "round; {target} or more succeeds. With {saves} successes it regains 1 HP. The "
            "countdown begins on a 1, or with {saves} failures.",
            target=SAVE_TARGET,
            saves=SAVES_NEEDED,
        ),
        Ruling(
            Ruled.AT_ZERO_HP,
            msg(
                "Further damage is no failed save. Help ends the saves or the countdown, pulling "
                "through stops bleeding and burns, and the GM says when you wake. Ordinary NPCs "
                "are out at 0 HP."
            ),
            msg("The book is silent here, and an open wound would take the 1 HP straight back."),
        ),
    ),
    Entry(
        msg_in("rule", "Death countdown"),
        "死亡倒數",
        msg(
            "Without help you die in {rounds} rounds, counting the present one. It also starts "
            "when damage beyond 0 HP is more than your maximum HP.",
            rounds=COUNTDOWN_ROUNDS,
        ),
        Ruling(
            Ruled.COUNTDOWN,
            msg("Failed saves and excess damage each start it alone."),
            msg("Failed saves are said to lead straight to it."),
        ),
    ),
    Entry(
        msg_in("rule", "Deadly scenarios"),
        "瀕死",
        msg("Players must be told beforehand when a scenario can bring them near death."),
    ),
)
