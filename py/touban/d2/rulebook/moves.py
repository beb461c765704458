"""Special moves and stances."""

from touban.d2.fight.attack.spin import SPIN_SUMMARY
from touban.d2.fight.moves import blows, holds, sweeps
from touban.d2.fight.moves.sweeps import BALANCE_DIE, DASH_SHARE
from touban.d2.gear import ARMS_LENGTH, Heft
from touban.d2.rulebook.rulings import Ruled
from touban.d2.rulebook.terms import STANCE_TERMS
from touban.d2.settings import Settings
from touban.d2.shares import in_words
from touban.d2.statuses.conditions import AIM_SHARE, DAZED_DICE, EXPOSED_POINTS, GRIP_BREAK
from touban.d2.statuses.stances import STANCES
from touban.d2.statuses.states import Stance
from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in


def _stance(stance: Stance, *rulings: Ruling) -> Entry:
    rule = STANCES[stance]
    return Entry(rule.name, STANCE_TERMS[stance], rule.summary, *rulings)


CHAPTER = Chapter(
    msg_in("rule", "Special moves"),
    Entry(
        msg_in("rule", "Grapple"),
        "擒抱",
        msg(
            "With a hand free, hit and then win a physical contest. You drag the victim at half "
            "speed and attack it at a disadvantage, until you let go or take over {damage} damage.",
            damage=GRIP_BREAK,
        ),
        Ruling(
            Ruled.HELD_VICTIM,
            msg(
                "The victim spends its turn on an escape contest, or on two attacks at two layers "
                "of disadvantage. It evades at one layer."
            ),
            msg("The book calls that attack a full-round one."),
        ),
        Ruling(
            Ruled.GRIP_BREAK,
            msg(
                "The grip breaks when one attack deals the grappler over {damage}, after "
                "multipliers.",
                damage=GRIP_BREAK,
            ),
            msg("That sentence is about the grappler throughout."),
        ),
        Ruling(
            Ruled.HELD_CANNOT_REACT,
            msg(
                "The victim fills one of the grappler’s hands, has no reaction, and loses a brace "
                "or an aim. Several can hold one victim, and whatever parts the two frees it. The "
                "unconscious roll no contest dice."
            ),
            msg(
                "The held are said to be unable to act, and the unconscious to have no control of "
                "their bodies."
            ),
        ),
    ),
    Entry(
        msg_in("rule", "Size"),
        "體型",
        msg(
            "Tokens of 1×1, 2×2 and so on are size classes 1, 2 and so on. A much smaller "
            "grappler fails at once, and a much larger one succeeds at once."
        ),
        Ruling(
            Ruled.SIZE_GAP,
            msg(
                "A gap of {gap} classes settles it; at a gap of one, roll. An oblong goes by its "
                "longer side, and part of a tile counts as a tile.",
                gap=Settings().grapple_size_gap,
            ),
            msg("The rule twice adds that a gap of exactly one is not meant."),
            setting=True,
        ),
        Ruling(
            Ruled.SURE_GRAPPLE,
            msg(
                "Winning by size needs neither roll. Size plays no part in escaping, and a grab "
                "deals no damage."
            ),
            msg("It is the action as a whole that is said to succeed."),
            setting=True,
        ),
    ),
    Entry(
        msg_in("rule", "Charge"),
        "衝刺攻擊",
        msg(
            "Finish a full-round move with a melee attack. Gain a damage die for every {metres} "
            "m, up to {most}, or {spear} with a spear, and lose half as many defence dice until "
            "your next turn.",
            metres=blows.METRES_A_CHARGE_DIE,
            most=blows.MOST_CHARGE_DICE,
            spear=blows.MOST_SPEAR_CHARGE_DICE,
        ),
        Ruling(
            Ruled.CHARGE_DISTANCE,
            msg("Count the path actually run, and round both numbers down. Evasion is unharmed."),
            msg("Only defence is named in the drawback."),
        ),
    ),
    Entry(
        msg_in("rule", "Brace"),
        "架槍",
        msg(
            "Set a piercing weapon that reaches over {reach} m, and neither move, attack nor "
            "evade. Strike first at a foe who comes in, and stop it if you succeed. A failed "
            "defence ends the brace.",
            reach=ARMS_LENGTH,
        ),
        Ruling(
            Ruled.BRACED_STRIKE,
            msg(
                "The braced strike does not use the reaction. Careful aim, like a brace, leaves "
                "no move."
            ),
            msg("Each is paid for with a whole round."),
        ),
    ),
    Entry(
        msg_in("rule", "Disarm"),
        "繳械",
        msg(
            "From within {reach} m, or with a whip, risk an opportunity attack and then contest "
            "physical. The weapon falls, or goes to you if your hands are empty.",
            reach=ARMS_LENGTH,
        ),
        Ruling(
            Ruled.COUNTER_SUCCESS,
            msg(
                "The counterattack, like a braced strike, succeeds only by beating the defence. "
                "It needs a reaction, and a brace strikes once."
            ),
            msg("Chip damage comes from a defence that held."),
        ),
    ),
    Entry(
        msg_in("rule", "Shield bash"),
        "盾擊",
        msg(
            "Attack with a shield, even while defending. Winning by {margin} also pushes the "
            "target {metres} m.",
            margin=blows.BASH_MARGIN,
            metres=blows.BASH_METRES,
        ),
        Ruling(
            Ruled.SHIELD_BASH,
            msg(
                "Evading it and failing brings no special penalty, and a smaller win still hurts. "
                "Used in defence, it takes your reaction."
            ),
            msg(
                "The sentence about evading breaks off, so we treat the bash as the normal attack "
                "that it is called."
            ),
            reconstructed=True,
        ),
        Ruling(
            Ruled.SHIELD_DICE,
            msg("The shield’s dice count as those of a blunt weapon."),
            msg("It is a normal attack, made with the shield."),
        ),
    ),
    Entry(
        msg_in("rule", "Careful aim"),
        "屏息瞄準",
        msg(
            "Aim a ranged weapon for a round without evading. When you next fire at your mark, "
            "roll to hit with advantage and {share} of your full precision as extra dice. A "
            "failed defence spoils it.",
            share=in_words(AIM_SHARE),
        ),
    ),
    Entry(
        msg_in("rule", "Stances"),
        "姿態",
        msg(
            "A stance takes an action and lasts. A heavy blow breaks the parry, evasive or attack "
            "stance, and leaves you off balance."
        ),
        Ruling(
            Ruled.STANCE_BREAK,
            msg("All three break on more than {damage} damage.", damage=Settings().stance_break),
            msg(
                "Two of them print 515, where the third has 15 in an otherwise identical sentence."
            ),
            reconstructed=True,
            setting=True,
        ),
        Ruling(
            Ruled.ONE_STANCE,
            msg(
                "You hold one stance at a time and may drop it freely. Only the final damage of "
                "one attack can break things; bleeding and burns cannot."
            ),
            msg("The thresholds all speak of a single attack."),
        ),
    ),
    _stance(Stance.PARRY),
    _stance(Stance.EVADE),
    _stance(Stance.ATTACK),
    _stance(
        Stance.MOUNTED,
        Ruling(
            Ruled.MOUNTED,
            msg(
                "The foe must be smaller than the mount’s token. Special moves from the saddle "
                "bring a warning, not a refusal."
            ),
            msg("The book bars most of them without listing which."),
        ),
        Ruling(
            Ruled.RIDER_SIZE,
            msg("A rider has the size of its mount, on the grid and in a grapple."),
            msg("Riding is said to make you wider."),
        ),
    ),
    Entry(
        msg_in("rule", "Rope trip"),
        "勾倒",
        msg(
            "After a hit with a thrown weapon on a rope, pay {light}, {medium} or {heavy} "
            "physical by its weight and contest physical. A win gives the target a round of "
            "disadvantage, and a margin of {margin} floors the loser.",
            light=holds.TRIP_COST[Heft.LIGHT],
            medium=holds.TRIP_COST[Heft.MEDIUM],
            heavy=holds.TRIP_COST[Heft.HEAVY],
            margin=holds.FLOORING_MARGIN,
        ),
        Ruling(
            Ruled.ROPE_TRIP,
            msg(
                "The throw deals damage as usual, and there is no pull on a target that it fells. "
                "The weapon threatens only {reach} m in melee. The prone must get up before they "
                "move.",
                reach=ARMS_LENGTH,
            ),
            msg(
                "Every hit leads to a damage roll, and the pull is an extra that is paid for "
                "afterwards."
            ),
        ),
    ),
    Entry(
        msg_in("rule", "Uppercut"),
        "上勾拳",
        msg(
            "With a free hand and {cost} physical, strike the jaw. A margin of {margin} costs the "
            "target {dice} dice for a round.",
            cost=blows.UPPERCUT_COST,
            margin=blows.UPPERCUT_MARGIN,
            dice=DAZED_DICE,
        ),
        Ruling(
            Ruled.UPPERCUT_MARGIN,
            msg(
                "The margin is attack total less defence total. In a rope trip the thrower can be "
                "floored too, and getting up takes either the move or the action."
            ),
            msg(
                "Final damage already has the defence taken off, and the trip’s contest names "
                "both sides."
            ),
        ),
    ),
    Entry(
        msg_in("rule", "Ground splitter"),
        "地裂擊",
        msg(
            "Bring down a heavy weapon for {two} physical in two hands, {one} in one, or {pair} "
            "for a pair. Foes just ahead all take the blow, and fall if they lose a physical "
            "contest.",
            two=sweeps.QUAKE_COST_TWO_HANDS,
            one=sweeps.QUAKE_COST_ONE_HAND,
            pair=sweeps.QUAKE_COST_PAIR,
        ),
    ),
    Entry(
        msg_in("rule", "Whirl"),
        "旋車",
        msg(
            "With two weapons, a whole turn and {cost} physical, sweep foes within {reach} m, or "
            "{spear} m with a spear. One time in {die} you lose your balance.",
            reach=ARMS_LENGTH,
            cost=sweeps.WHIRL_COST,
            spear=sweeps.SPEAR_WHIRL_METRES,
            die=BALANCE_DIE,
        ),
        Ruling(
            Ruled.SWEEP_SHAPES,
            msg(
                "The whirl covers a half circle, and a 1 on d{die} leaves you off balance. The "
                "ground splitter covers a strip {width} m wide and {reach} m deep.",
                width=2 * ARMS_LENGTH + 1,
                reach=ARMS_LENGTH,
                die=BALANCE_DIE,
            ),
            msg("These shapes fit the angle and the three directions that the book gives."),
        ),
    ),
    Entry(
        msg_in("rule", "Dash"),
        "疾走",
        msg(
            "For a whole turn and {cost} physical, run 1 to {metres} m and attack every foe on "
            "the way, at {share} of the damage.",
            cost=sweeps.DASH_COST,
            metres=sweeps.DASH_METRES,
            share=in_words(DASH_SHARE),
        ),
        Ruling(
            Ruled.DASH_EXPOSURE,
            msg(
                "The next damage total rolled against you is {points} higher.",
                points=EXPOSED_POINTS,
            ),
            msg(
                "The +{points} is listed as a drawback, with the word used for totals.",
                points=EXPOSED_POINTS,
            ),
        ),
    ),
    Entry(msg_in("rule", "Spinning guard"), "旋轉盾", SPIN_SUMMARY),
)
