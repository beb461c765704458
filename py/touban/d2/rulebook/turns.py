"""Turns and movement."""

from touban.d2.fight.space.board import ZONE_METRES
from touban.d2.mechanics.movement import APPROACH_PACE, COMBAT_PACE, FLAT_COMBAT_METRES, FLYING_PACE
from touban.d2.rulebook.rulings import Ruled
from touban.d2.settings import Settings
from touban.d2.shares import in_words
from touban.d2.statuses.conditions import FULL_GUARD_SHARE
from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in
from touban.typed import write_number

CHAPTER = Chapter(
    msg_in("rule", "Turns and movement"),
    Entry(
        msg_in("rule", "Ambush"),
        "伏擊",
        msg(
            "A side that catches the other unaware attacks once before initiative is rolled. Its "
            "victims may be surprised."
        ),
        Ruling(
            Ruled.SURPRISE,
            msg(
                "The surprised lose 1/{share} of their evasion and defence dice during the ambush.",
                share=Settings().surprise_divisor,
            ),
            msg(
                "This takes the printed 1/15 at its word. It is doubtful, since it never touches "
                "a pool under 15."
            ),
            reconstructed=True,
            setting=True,
        ),
    ),
    Entry(
        msg_in("rule", "Initiative"),
        "先攻",
        msg(
            "Everyone rolls speed, and acts in that order all fight. The speed stat breaks a tie, "
            "and after that d100."
        ),
    ),
    Entry(
        msg_in("rule", "A turn"),
        "回合",
        msg(
            "Six seconds hold one move and one action. The action may be an attack or anything "
            "else, such as bandaging."
        ),
        Ruling(
            Ruled.EFFECT_TIMING,
            msg(
                "Bleeding, burns and death saves come as your turn starts, and fading conditions "
                "fade as it ends. An effect of one round ends at the place in the order where it "
                "began."
            ),
            msg("No timing is given, and this way each effect touches one turn of its victim."),
        ),
    ),
    Entry(
        msg_in("rule", "Movement"),
        "移動",
        msg(
            "Out of danger you move freely. While only allies fight, you cover {approach} times "
            "your speed in metres, or {flying} times in flight. In combat you cover {combat} "
            "times your speed plus 1d(speed).",
            approach=APPROACH_PACE,
            flying=FLYING_PACE,
            combat=write_number(COMBAT_PACE),
        ),
        Ruling(
            Ruled.DROPPED_FRACTIONS,
            msg("Speed 5 with a 3 on the die moves 10 m."),
            msg("The example prints 10.5, just after saying to drop fractions."),
        ),
        Ruling(
            Ruled.COMBAT_MOVE,
            msg(
                "The formula is used rather than a flat {metres} m, and its die is rolled once a "
                "fight.",
                metres=FLAT_COMBAT_METRES,
            ),
            msg("The {metres} m is offered only as a rough norm.", metres=FLAT_COMBAT_METRES),
            setting=True,
        ),
    ),
    Entry(
        msg_in("rule", "Combat zone"),
        "戰鬥區域",
        msg(
            "Coming within {metres} m of anyone who is fighting ends your move, and you go on at "
            "combat pace until you leave.",
            metres=ZONE_METRES,
        ),
        Ruling(
            Ruled.COMBAT_ZONE,
            msg(
                "A tile is {metres} m, measured between the edges of tokens. Every step into the "
                "zone from outside stops you, unless it is the run-up to a charge.",
                metres=write_number(Settings().tile_metres),
            ),
            msg(
                "The book has no grid scale, and its reaches are whole metres. A charge that the "
                "zone stopped could never earn its dice."
            ),
            setting=True,
        ),
    ),
    Entry(
        msg_in("rule", "Opportunity attack"),
        "藉機攻擊",
        msg(
            "Once a round, make a plain melee attack on a foe in reach who walks away, casts, "
            "shoots at another or concentrates."
        ),
        Ruling(
            Ruled.OPPORTUNITY_TRIGGERS,
            msg(
                "The listed triggers decide, provided that you can see the foe. The GM confirms "
                "each one. An attack on one who casts, concentrates or shoots may be made before "
                "that action or just after it. Made before, it stops the action only by leaving "
                "the foe unable to act."
            ),
            msg(
                "The list is more exact than the paragraph before it. The book times the attack "
                "only against a move, and gives no rule for breaking a cast."
            ),
        ),
        Ruling(
            Ruled.ONE_REACTION,
            msg(
                "You have one reaction, which returns as each round begins. Evading and defending "
                "never use it."
            ),
            msg("Reactions are undefined, but opportunity attacks are limited to one a round."),
        ),
        Ruling(
            Ruled.RESPONDING,
            msg(
                "The spinning guard and the braced strike use no reaction. Like a reaction, they "
                "are barred while you are held or waiting, and from a breather or a withdrawal "
                "until your next turn."
            ),
            msg("Those states allow no special move, and neither move is called a reaction."),
        ),
        Ruling(
            Ruled.FORCED_MOVEMENT,
            msg(
                "Being pushed or dragged invites no attack. An attack that pushes, floors or "
                "roots a mover ends its move there, and a push also ends a disarm."
            ),
            msg("The attack is said to break into the foe’s own move."),
        ),
        Ruling(
            Ruled.CONCENTRATING,
            msg(
                "Careful aim, bandaging, helping the dying and tasks such as setting a trap count "
                "as concentrating. Stances, full-round actions, a brace, a breather, getting up "
                "and letting go do not."
            ),
            msg(
                "The book gives no list. The first kind take your eyes off the foe beside you, "
                "and the rest are ways of facing it."
            ),
        ),
    ),
    Entry(
        msg_in("rule", "Withdraw"),
        "撤退",
        msg(
            "Declare it as your turn starts, and move away safe from opportunity attacks. You "
            "give up your action and reaction."
        ),
    ),
    Entry(
        msg_in("rule", "Ready"),
        "準備動作",
        msg(
            "Name a trigger and wait. When it happens you act first; if it does not, you lose the "
            "turn and your reaction."
        ),
        Ruling(
            Ruled.READIED_ACTION,
            msg(
                "Whatever the waiting character does next is the readied action. It has no "
                "reaction while it waits, and the action lapses at its next turn."
            ),
            msg(
                "The book sets no end to the wait, and takes the reaction from one who waits in "
                "vain."
            ),
        ),
    ),
    Entry(
        msg_in("rule", "Full-round actions"),
        "全回合動作",
        msg(
            "Give the whole turn to one thing: two attacks, {share} more evasion or defence dice, "
            "or double movement. You keep your reaction.",
            share=in_words(FULL_GUARD_SHARE),
        ),
        Ruling(
            Ruled.SINGLE_SWEEPS,
            msg(
                "The dash and the whirl are single sweeps. The dash may move and the charge may "
                "attack, despite the general rule."
            ),
            msg("A move’s own description outranks the general one."),
        ),
    ),
)
