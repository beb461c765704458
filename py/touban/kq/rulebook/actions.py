"""Actions and fights."""

from touban.kq.effects import Case
from touban.kq.items import TRAP_EVADE, TRAP_TRIGGER
from touban.kq.mechanics import base_effects, checks, costs
from touban.kq.rulebook.numbers import bonus, price
from touban.kq.rulebook.rulings import Ruled
from touban.kq.settings import QUORUM_PERCENT, Settings, quorum
from touban.kq.steps import Verb
from touban.kq.words import FIGHT_ROWS
from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in

CHAPTER = Chapter(
    msg_in("kq rules", "Actions and fights"),
    Entry(
        msg_in("kq rules", "Rounds and orders"),
        "回合",
        msg(
            "{players} players play {rounds} rounds, one a day, each in a private chat with the "
            "GM. The GM starts resolving when about {percent}% have posted, and posted orders "
            "stand. Players know only the areas that they have visited or been told of.",
            rounds=Settings().rounds,
            players=Settings().players,
            percent=QUORUM_PERCENT,
        ),
        Ruling(
            Ruled.ORDER_OF_ORDERS,
            msg(
                "Orders are resolved as they came in, unless the GM reorders them. Of {players}, "
                "{enough} are enough. Anyone silent stays put and still takes upkeep.",
                players=Settings().players,
                enough=quorum(Settings().players),
            ),
            msg("Our choice: moves that happen together need some order."),
        ),
        Ruling(
            Ruled.SECRET_ACTIONS,
            msg(
                "In company you may use skills and items in secret, but may not move or search "
                "unseen."
            ),
            msg("The general ban has exceptions written for just those two."),
        ),
        Ruling(
            Ruled.LEFT_TO_THE_GM,
            msg(
                "The game lasts {rounds} rounds, and setting a trap costs {points} point. "
                "Victory, items, loot and cures are up to the GM.",
                rounds=Settings().rounds,
                points=price(Verb.SET_TRAP),
            ),
            msg(
                "The rulebook gives none of these but the {rounds}. We priced a trap like "
                "poisoning.",
                rounds=Settings().rounds,
            ),
            setting=True,
        ),
    ),
    Entry(
        msg_in("kq rules", "Spending points"),
        "行动力",
        msg(
            "Action points pay for moving ({move}), carrying a teammate ({carry}), searching "
            "({search}), hiding ({hide}), blockading ({blockade}), robbing ({rob}), and poisoning "
            "or stashing ({stash}). Combat points pay for attacks, ambushes, betrayals and "
            "covering by defending ({attack}), and for dodging, defending, assisting, covering by "
            "dodging, fleeing, pursuing and items ({dodge}).",
            move=price(Verb.MOVE),
            carry=price(Verb.CARRY),
            search=price(Verb.SEARCH),
            hide=price(Verb.HIDE),
            blockade=price(Verb.BLOCKADE),
            rob=price(Verb.ROB),
            stash=price(Verb.POISON, Verb.STASH),
            attack=price(Verb.ATTACK, Verb.AMBUSH, Verb.BETRAY, Verb.COVER_DEFEND),
            dodge=price(
                Verb.DODGE,
                Verb.DEFEND,
                Verb.ASSIST,
                Verb.COVER_DODGE,
                Verb.FLEE,
                Verb.PURSUE,
                Verb.USE_ITEM,
            ),
        ),
        Ruling(
            Ruled.COMBAT_POINTS_PER_ROUND,
            msg(
                "Combat points refill once a round. When they run out, action points pay. Neither "
                "is saved up."
            ),
            msg(
                "The text returns to normal counting when the round ends, not when the fight does."
            ),
            setting=True,
        ),
        Ruling(
            Ruled.SURCHARGES,
            msg(
                "Being badly hurt and being overloaded each add {more} to any cost, combat points "
                "included. Free actions stay free.",
                more=costs.SURCHARGE,
            ),
            msg("The rulebook counts combat points as a kind of action point."),
        ),
        Ruling(
            Ruled.ONE_POOL_OF_POINTS,
            msg(
                "Where the rulebook speaks of search points or move points, it means action points."
            ),
            msg("No such pools are ever defined."),
            reconstructed=True,
        ),
        Ruling(
            Ruled.LONG_MOVES,
            msg(
                "A move may name any area that you know the way to, or one step beyond. Each step "
                "is paid as it is taken, until a meeting, a blockade or a lack of points stops "
                "you."
            ),
            msg("Our choice: one order should cover a whole walk."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Searching and loot"),
        "探索",
        msg(
            "A search rolls for what one spot holds. You take what you can carry. The rest stays "
            "in plain view, free for anyone to pick up. You may drop things at any time, or stash "
            "them."
        ),
        Ruling(
            Ruled.WHAT_A_SEARCH_FINDS,
            msg(
                "A search finds everything that its RP reaches, in the place named or in no "
                "particular place. The dead keep their packs, and anyone in the area may take "
                "from them."
            ),
            msg("Our choice: loot is left to the GM, who needs some rule for it."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Traps"),
        "陷阱",
        msg(
            "A trap has two numbers, such as {trigger} and {evade}. It springs on a roll under "
            "the first, and is evaded on a roll over the second.",
            trigger=TRAP_TRIGGER,
            evade=TRAP_EVADE,
        ),
        Ruling(
            Ruled.TRAP_TAKES_TWO_DICE,
            msg(
                "These are two dice, and the first is initial RP. Trigger modifiers move the "
                "first number. Only evasion that covers traps helps, and armour does not."
            ),
            msg(
                "No single roll can be both under {trigger} and over {evade}. Ignoring armour is "
                "our choice.",
                trigger=TRAP_TRIGGER,
                evade=TRAP_EVADE,
            ),
        ),
        Ruling(
            Ruled.TRAP_FIRES_ONCE,
            msg(
                "A trap fires once, unless the GM makes it lasting. Each walker rolls apart. Its "
                "owner, anyone shown it on a shared map and anyone carried make no roll."
            ),
            msg("Our choice: a trap should catch only those who walk in unawares."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Meeting someone"),
        "相遇判定",
        msg(
            "When paths cross, roll. From {ambush} you may ambush, and from {first} you go first. "
            "From {unseen} nobody notices anybody. From {second} they go first, and below that "
            "they may ambush you. Whoever goes first chooses to fight, talk or flee.",
            ambush=checks.AMBUSH_FROM,
            first=checks.FIRST_FROM,
            unseen=checks.SECOND_UP_TO + 1,
            second=checks.AMBUSHED_UP_TO + 1,
        ),
        Ruling(
            Ruled.NOBODY_NOTICES_RANGE,
            msg(
                "Nobody notices on {low} to {high}.",
                low=checks.SECOND_UP_TO + 1,
                high=checks.FIRST_FROM - 1,
            ),
            msg("The printed range is impossible, and this is the gap that the others leave."),
            reconstructed=True,
        ),
        Ruling(
            Ruled.ONE_ENCOUNTER_ROLL,
            msg(
                "The one who moves rolls once for each group met, less that group’s bonuses. "
                "Effects on initial RP do not apply, unless they cover every roll."
            ),
            msg("The ranges suit a single roll, which the text says is not initial RP."),
        ),
        Ruling(
            Ruled.HIDING_LASTS,
            msg(
                "Hiding is worth {rp} to the hider until they move or attack.",
                rp=checks.HIDING_BONUS,
            ),
            msg("Our choice: the text gives the number and no end."),
        ),
        Ruling(
            Ruled.AMBUSH_IS_OPTIONAL,
            msg(
                "Whoever may ambush stays unseen, and may also attack openly or walk away. "
                "Handing over a thing or a map gives them away. Teammates find each other "
                "without a roll."
            ),
            msg("Our choice: a chance is no duty, and the roll is for those outside the team."),
        ),
        Ruling(
            Ruled.END_OF_A_MEETING,
            msg(
                "A meeting ends when all have talked, one team is left, nobody can pay a point, "
                "or the GM ends it. It can last into the next round."
            ),
            msg("Our choice: a slow answer should not hold up everyone’s day."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Turns and rows"),
        "前卫后卫",
        msg(
            "After the first attack, everyone else rolls for order and the attacker goes last. "
            "Each side has a front and a back row, and melee reaches only from front to front. "
            "Changing rows costs {points} point, and is barred after a melee attack. You cannot "
            "enter the enemy’s front row while it is held.",
            points=price(Verb.CHANGE_ROW),
        ),
        Ruling(
            Ruled.ONE_ACTION_A_TURN,
            msg(
                "A turn holds one main action, and each attack allows one response. Skills cost "
                "no points. The highest order roll goes first, and ties are rolled again."
            ),
            msg("Our choice: the rulebook uses these ideas without defining them."),
        ),
        Ruling(
            Ruled.ADVANCING_AND_ASSISTING,
            msg(
                "To reach an enemy’s back row, advance at {points} point a row. Each teammate may "
                "assist an attack once, with a roll of their own.",
                points=price(Verb.CHANGE_ROW),
            ),
            msg(
                "Crossing the whole field is priced at {points}. The limit on assists is our "
                "choice.",
                points=(len(FIGHT_ROWS) - 1) * price(Verb.CHANGE_ROW),
            ),
        ),
        Ruling(
            Ruled.TURN_ORDER_MODIFIERS,
            msg(
                "Blessed, Fork of Fate and Focus change the roll for order. After {n} more ties, "
                "players keep their places.",
                n=checks.ORDER_REROLLS,
            ),
            msg("Those three cover any RP. The limit on ties is our choice."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Responses"),
        "响应",
        msg(
            "Dodging gives {dodge} evasion and defending gives {defend} defence. A teammate may "
            "take the blow instead: by defending, with {cover_defend} defence and no chance of a "
            "graze; or by dodging, with {cover_dodge} evasion and {failed}% more attack against "
            "them if it hits. An assist is an attack at −{assist}%.",
            dodge=bonus(Case.DODGE),
            defend=bonus(Case.DEFEND),
            cover_defend=bonus(Case.COVER_DEFEND),
            cover_dodge=bonus(Case.COVER_DODGE),
            failed=base_effects.COVER_DODGE_FAILED_PERCENT,
            assist=bonus(Case.ASSIST),
        ),
        Ruling(
            Ruled.STANDING_ORDERS,
            msg(
                "A standing order to dodge, defend or use one skill is followed while it can be "
                "paid for. Run follows one to pursue, and one to flee or strike back once the GM "
                "leaves the fight to standing orders."
            ),
            msg("Our choice: the last two need a direction or a target."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Ambush and betrayal"),
        "偷袭",
        msg(
            "Both add {rp} initial RP and allow no response. Betraying a teammate also takes you "
            "out of the team. An attacker who flees straight away is not named.",
            rp=bonus(Case.SURPRISE),
        ),
        Ruling(
            Ruled.ARMED_SKILLS_NEED_NO_RESPONSE,
            msg("Armed skills still protect someone who cannot respond."),
            msg("Sure Dodge covers any damage, and Sixth Sense is written for ambushes."),
        ),
        Ruling(
            Ruled.MYSTERY_ATTACKER,
            msg("The attacker is a mystery person until they stay to fight."),
            msg("Sharing a chat at once would give away the name that the rule withholds."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Fleeing and pursuit"),
        "逃跑",
        msg(
            "Fleeing takes you one area away. A pursuer who rolls over {above} follows you while "
            "their points last, with {rp} on the next encounter.",
            above=checks.PURSUE_ABOVE,
            rp=checks.PURSUIT_BONUS,
        ),
        Ruling(
            Ruled.FLEEING_SUCCEEDS,
            msg(
                "You always get away unless a pursuit succeeds. A skill that makes escape certain "
                "forbids pursuit."
            ),
            msg(
                "The rulebook implies that fleeing can fail, and pursuit is the only roll that it "
                "offers."
            ),
            setting=True,
        ),
        Ruling(
            Ruled.PURSUIT_USES_INITIAL_RP,
            msg("Pursuit needs an initial RP of {rp} or more.", rp=checks.PURSUE_ABOVE + 1),
            msg("Two of the three passages on it point to initial RP."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Robbing and blockades"),
        "抢劫",
        msg(
            "Outside a fight, a roll of {rp}, or {teammate} against a teammate, takes one item "
            "other than a PDA or collar. The victim then goes first in a fight. A blockade closes "
            "a way through; anyone who forces it starts a fight and goes first.",
            rp=checks.ROB_FROM,
            teammate=checks.ROB_TEAMMATE_FROM,
        ),
        Ruling(
            Ruled.ROBBERY_USES_BARE_DIE,
            msg("Robbery uses the bare die, and starts the fight even if it fails."),
            msg("Its rule shuts out every modifier, and ties the fight to the attempt."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Teams"),
        "同队",
        msg("Players who talk may form a team. It ends if they spend two rounds apart."),
        Ruling(
            Ruled.TEAMS_DRIFT_APART,
            msg(
                "There is one kind of team and one kind of place. A team ends at the second "
                "round’s end that finds it apart."
            ),
            msg("The rulebook swaps its words for these freely."),
        ),
        Ruling(
            Ruled.GIFTS_CAN_BE_REFUSED,
            msg(
                "A gift needs its taker’s agreement. A teammate who can carry it is not asked. "
                "Using an item on someone needs none."
            ),
            msg(
                "Items change hands by trading, and a forced load could stop anyone from acting. "
                "Using an item is written for any target."
            ),
        ),
    ),
)
