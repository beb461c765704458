"""States and upkeep."""

from touban.kq import character, upkeep
from touban.kq.body import Hunger
from touban.kq.effects import Stat
from touban.kq.mechanics import base_effects, costs
from touban.kq.mechanics.base_effects import BASE
from touban.kq.rulebook.numbers import penalty
from touban.kq.rulebook.rulings import Ruled
from touban.kq.skills import vitality
from touban.kq.upkeep import shown
from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in

_CAP = BASE[Stat.SATIETY_CAP]
_GLUTTON_CAP = _CAP + vitality.GLUTTON.amounts[Stat.SATIETY_CAP]

CHAPTER = Chapter(
    msg_in("kq rules", "States and upkeep"),
    Entry(
        msg_in("kq rules", "Low HP"),
        "重伤",
        msg(
            "From {dying} to {hurt} HP you are badly hurt, and actions cost {more} more. Under "
            "{dying} you are dying and cannot act.",
            dying=character.DYING_BELOW,
            hurt=character.BADLY_HURT_UP_TO,
            more=costs.SURCHARGE,
        ),
        Ruling(
            Ruled.DEATH_AT_ZERO,
            msg("At 0 HP you die."),
            msg("The rulebook never says it, but Fighting Spirit exists to prevent it."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Wounded parts"),
        "负伤",
        msg(
            "Head: −{head} to hit and search. Hand: −{hand}% attack and {carry} less carried; "
            "with both, no second or two-handed weapon. Foot: −{foot} to all evasion and no "
            "skills that add movement; with both, moving costs {more} more. Body: −{body} "
            "defence, and each action costs {bleed} HP. Wounds do not heal by themselves.",
            head=penalty(base_effects.HEAD_WOUND, Stat.HIT, Stat.SEARCH),
            hand=penalty(base_effects.HAND_WOUND, Stat.ATTACK_PERCENT),
            carry=penalty(base_effects.HAND_WOUND, Stat.CARRY),
            foot=penalty(base_effects.FOOT_WOUND, Stat.EVADE, Stat.TRAP_EVADE),
            more=costs.SURCHARGE,
            body=penalty(base_effects.BODY_WOUND, Stat.DEFENCE),
            bleed=shown(costs.BLEED_HP),
        ),
        Ruling(
            Ruled.BLEEDING_STOPS,
            msg(
                "A body wound bleeds after each action that costs points, and stops at {hp} HP.",
                hp=shown(costs.BLED_OUT_HP),
            ),
            msg(
                "It is meant to stop at dying, which whole points would skip. The {hp} is our "
                "choice.",
                hp=shown(costs.BLED_OUT_HP),
            ),
        ),
        Ruling(
            Ruled.SECOND_LIMB,
            msg("The second hand or foot adds only the penalty listed for both."),
            msg("Counting hands twice would leave a carrying limit of 0."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Poison and stun"),
        "中毒",
        msg(
            "Poison takes {hp} HP and {sp} SP as each round ends, until it is cured. Poisoned "
            "food or medicine also costs as much HP as it would have restored. A stun takes your "
            "next turn and your next response.",
            hp=shown(upkeep.POISON_HP),
            sp=upkeep.POISON_SP,
        ),
        Ruling(
            Ruled.EXTENT_OF_A_STUN,
            msg(
                "A stun also bars pursuit, a turn shared with teammates, and skills used as a "
                "response. It ends with the round, unless the fight goes on into the next."
            ),
            msg("Our choice: the end of a day should not change a fight that is paused."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Carrying too much"),
        "超重",
        msg(
            "Over your limit, actions cost {more} more. Over {percent}% of the limit, you cannot "
            "act.",
            percent=costs.IMMOBILE_PERCENT,
            more=costs.SURCHARGE,
        ),
        Ruling(
            Ruled.DROPPING_IS_FREE,
            msg(
                "You can always drop things. Someone dying must wait for a teammate or a passive "
                "skill."
            ),
            msg("Dropping costs nothing, so it is not an action."),
        ),
    ),
    Entry(
        msg_in("kq rules", "Hunger"),
        "饱食度",
        msg(
            "Satiety falls by {appetite} a round. Under {hungry} you are hungry: −{hungry_ap} "
            "action points, −{hungry_rp} to hit and evade, −{hungry_attack}% attack. Under "
            "−{weak} you are weak: −{weak_ap}, −{weak_rp} and −{weak_attack}%. Under −{starved} "
            "you die. Over {cap} you are sluggish: −{sluggish_ap} and −{sluggish_rp}. From "
            "{stuffed} you cannot act.",
            appetite=BASE[Stat.APPETITE],
            hungry=upkeep.HUNGRY_BELOW,
            hungry_ap=penalty(base_effects.HUNGER[Hunger.HUNGRY], Stat.AP),
            hungry_rp=penalty(base_effects.HUNGER[Hunger.HUNGRY], Stat.HIT, Stat.EVADE),
            hungry_attack=penalty(base_effects.HUNGER[Hunger.HUNGRY], Stat.ATTACK_PERCENT),
            weak=-upkeep.WEAK_BELOW,
            weak_ap=penalty(base_effects.HUNGER[Hunger.WEAK], Stat.AP),
            weak_rp=penalty(base_effects.HUNGER[Hunger.WEAK], Stat.HIT, Stat.EVADE),
            weak_attack=penalty(base_effects.HUNGER[Hunger.WEAK], Stat.ATTACK_PERCENT),
            starved=-upkeep.STARVED_BELOW,
            cap=_CAP,
            sluggish_ap=penalty(base_effects.HUNGER[Hunger.SLUGGISH], Stat.AP),
            sluggish_rp=penalty(base_effects.HUNGER[Hunger.SLUGGISH], Stat.HIT, Stat.EVADE),
            stuffed=_CAP + upkeep.STUFFED_OVER_CAP,
        ),
        Ruling(
            Ruled.HUNGER_BOUNDARIES,
            msg(
                "Exactly {hungry} or {cap} is fine, and exactly −{starved} is alive. The state is "
                "set as the round starts, so a meal helps from the next one.",
                hungry=upkeep.HUNGRY_BELOW,
                cap=_CAP,
                starved=-upkeep.STARVED_BELOW,
            ),
            msg("We follow the printed signs and timing to the letter."),
        ),
        Ruling(
            Ruled.WORST_HUNGER_COUNTS,
            msg("Only the worst hunger state counts. It does add to wounds and other states."),
            msg("Each state comes with a complete list of its own penalties."),
        ),
        Ruling(
            Ruled.OVEREATING,
            msg(
                "You can eat past your limit. A Glutton starts at {start}, is sluggish over {cap} "
                "and cannot act from {stuffed}.",
                start=character.STARTING_SATIETY,
                cap=_GLUTTON_CAP,
                stuffed=_GLUTTON_CAP + upkeep.STUFFED_OVER_CAP,
            ),
            msg(
                "States above the limit could not occur otherwise, and a higher limit must mean "
                "something."
            ),
        ),
    ),
    Entry(
        msg_in("kq rules", "Between rounds"),
        "",
        msg(
            "A round ends with poison, loss of HP above the maximum, hunger, lapsing effects and "
            "teams. The next starts with the hunger state, closing wounds, regained HP and SP, "
            "and fresh points."
        ),
        Ruling(
            Ruled.ORDER_OF_UPKEEP,
            msg("That is the order, and so poison can kill before you regenerate. SP stops at 0."),
            msg("The order is our choice. Only a body wound is said to stop short of death."),
        ),
    ),
)
