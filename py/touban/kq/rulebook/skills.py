"""The skills, from the skill table, with the rulings on them."""

from touban.kq import items, ladder
from touban.kq.effects import Stat
from touban.kq.rulebook.rulings import Ruled
from touban.kq.settings import DIE, Attribute
from touban.kq.skills import SKILLS, agility, general, intellect, luck, strength, vitality
from touban.kq.skills.skill import Skill
from touban.kq.upkeep import shown
from touban.kq.words import TREES
from touban.reference import Chapter, Entry, Ruling
from touban.text import msg

_RULINGS = {
    strength.DEFLECT: Ruling(
        Ruled.GUARD_WEAR,
        msg(
            "For Deflect and Parry, the {chance}% is the chance of wear. Each stays armed through "
            "an attack of the other kind.",
            chance=items.WEAR_CHANCE,
        ),
        msg("Parry’s text ties that figure to durability."),
    ),
    strength.WILD_DANCE: Ruling(
        Ruled.WILD_DANCE_SHARES_A_ROLL,
        msg("One roll serves all targets, and you cannot pay with your last HP."),
        msg("Our choice: the text covers neither."),
    ),
    strength.DUAL_MASTERY: Ruling(
        Ruled.SECOND_WEAPON,
        msg(
            "With Born Strong, any second weapon adds its whole attack. Two blades name {n} "
            "parts even without this skill.",
            n=2 * items.BLADE_PARTS,
        ),
        msg(
            "The passage might mean two-handed weapons only; we are unsure, and took the simpler "
            "reading."
        ),
    ),
    strength.BURST_FANG: Ruling(
        Ruled.BURST_FANG_STEPS,
        msg(
            "Only the highest step applies, in place of the usual {wear} durability. Armour with "
            "exactly enough breaks, but prevents the wound.",
            wear=items.WEAR,
        ),
        msg("The wound is for armour that has less than the loss."),
    ),
    agility.HASTE: Ruling(
        Ruled.SKILLS_THAT_WAIT,
        msg(
            "Haste, Snipe, Hit and Run, Dispel, Lucky Break, Doom and Bolt wait until they are "
            "used. Doom reaches anywhere, and passes over encounter rolls."
        ),
        msg("Skills that lapse say so, and these do not."),
    ),
    agility.PHANTOM: Ruling(
        Ruled.PHANTOM_VOIDS_RESPONSES,
        msg(
            "It voids the four responses, but not armed skills. Between two holders only the "
            "+{rp} remains.",
            rp=agility.PHANTOM.amounts[Stat.EVADE],
        ),
        msg("Those commands are the examples that the text gives."),
    ),
    agility.SNIPE: Ruling(
        Ruled.WHO_CAN_SNIPE,
        msg(
            "Undisturbed means outside a fight, and a bow will do. Love grants Snipe without the "
            "Agility, but you still need the weapon."
        ),
        msg("The rulebook files arrows under guns."),
    ),
    agility.DOUBLE_STRIKE: Ruling(
        Ruled.DOUBLE_STRIKE_SHARES_A_ROLL,
        msg(
            "Both blows share one roll and one test for wear. The second may aim elsewhere, has "
            "{percent} points less, and meets the full defence again.",
            percent=-agility.SECOND_BLOW_PERCENT,
        ),
        msg("The skill’s own text allows another part. The single roll is our choice."),
    ),
    intellect.COMMAND: Ruling(
        Ruled.SAME_NAME_COUNTS_ONCE,
        msg(
            "It does not help its holder. Two effects of one name count once, except Haste and "
            "Quiet as Forest."
        ),
        msg("Skills that include their holder, or that add up, say so."),
    ),
    intellect.FOCUS: Ruling(
        Ruled.FOCUS_KEEPS_CHARGE,
        msg("It adds to modified RP, and keeps its charge on a roll that it cannot help."),
        msg("It does not mention initial RP. Keeping the charge is our choice."),
    ),
    intellect.DISPEL: Ruling(
        Ruled.GRADE_S_RESISTS_DISPEL,
        msg("A grade S talent cannot be dispelled."),
        msg("S comes before tier 4 in priority."),
    ),
    vitality.EFFICIENT_CARE: Ruling(
        Ruled.WHAT_CARE_DOUBLES,
        msg(
            "Passive healing is doubled too, but food is not. Guts and Fighting Spirit are not "
            "doubled a second time."
        ),
        msg("Those two already give their own figures for it."),
    ),
    vitality.FIGHTING_SPIRIT: Ruling(
        Ruled.WHAT_COUNTS_AS_DAMAGE,
        msg(
            "Only an attack or a trap sets it off, never poison or hunger. Regenerate undoes each "
            "such blow once."
        ),
        msg(
            "The rulebook has one word for damage and another for loss. The limit of once is our "
            "choice."
        ),
    ),
    luck.BLESSED: Ruling(
        Ruled.BLESSED_LOWERS_ATTACKS,
        msg(
            "Whoever attacks you loses {rp} initial RP. You cannot miss unless something lowers "
            "yours.",
            rp=luck.BLESSED.amounts[Stat.INITIAL],
        ),
        msg("It covers every roll that concerns you, initial RP included."),
    ),
    luck.FORK_OF_FATE: Ruling(
        Ruled.GAMBLE_ODDS,
        msg(
            "A backfire takes {loss} from your roll, or adds {loss} to an attack on you. On a "
            "d100, 1–{good} helps, {bad_from}–{bad} backfires and the rest does nothing. Lucky "
            "Break rolls the same way.",
            loss=-luck.FORK_LOSS,
            good=luck.GOOD_UP_TO,
            bad_from=luck.GOOD_UP_TO + 1,
            bad=luck.BAD_UP_TO,
        ),
        msg("Another skill calls this outcome a penalty."),
    ),
    luck.DEVOUR_FATE: Ruling(
        Ruled.DEVOURED_RP_IS_LOST,
        msg(
            "The target really loses the {rp}. With Bequeath Fate, the giver loses the share, "
            "rounded down.",
            rp=luck.DEVOURED,
        ),
        msg("The name speaks of devouring, not copying. The rounding is our choice."),
    ),
    luck.SIXTH_SENSE: Ruling(
        Ruled.SIXTH_SENSE_LIMIT,
        msg(
            "The whole skill works by itself, on the first {n} occasions in a round.",
            n=luck.SIXTH_SENSE.power.per_round,
        ),
        msg(
            "Our choice: the limit might have meant only the {chance}%.",
            chance=luck.SIXTH_SENSE.amounts[Stat.NEGATE],
        ),
    ),
    luck.BEYOND_FATE: Ruling(
        Ruled.SECOND_DIE_SUM,
        msg(
            "A sum of exactly {die} is safe. A sum of {absolute} to {die} is an absolute crit, "
            "just as one die would be.",
            die=DIE,
            absolute=ladder.ABSOLUTE_FROM,
        ),
        msg("The text calls the sum the actual roll."),
    ),
    luck.LUCKY_STAR: Ruling(
        Ruled.LUCKY_STAR_DEBTS,
        msg(
            "Parting ends the gifts and calls in each debt once, however often you took that "
            "gift. The {hp} HP can kill you.",
            hp=shown(luck.DEBT_HP),
        ),
        msg("Our choice: the text both cancels the effect on parting and punishes it."),
    ),
    luck.LUCKY_AURA: Ruling(
        Ruled.LUCKY_AURA_SPARES_HOLDER,
        msg(
            "Teammates lose the {rp} as well, and the holder does not. What is gathered keeps "
            "until the holder next acts.",
            rp=luck.LUCKY_AURA.amounts[Stat.INITIAL],
        ),
        msg("Taking it from the holder would only hand it back. Keeping it is our choice."),
    ),
    general.TENACITY: Ruling(
        Ruled.TENACITY_LIMITS,
        msg("It is no help against weakness from hunger, wounds or death."),
        msg("It names three states, and those are not among them."),
    ),
    general.CHANNEL: Ruling(
        Ruled.POINTS_PAST_THE_LIMIT,
        msg(
            "Action points may rise past their usual number, here and with Second Wind. SP may not."
        ),
        msg("Our choice: the text sets no ceiling."),
    ),
}
# What a running game needs settled besides.
_TABLE_RULINGS = {
    agility.SNIPE: Ruling(
        Ruled.LINE_OF_FIRE,
        msg(
            "A straight line is a run of exits in one direction on the drawn map. The GM may "
            "count any line as straight."
        ),
        msg("Our choice: the rulebook has no map to measure on."),
    ),
    intellect.DISPEL: Ruling(
        Ruled.COST_OF_BEING_DISPELLED,
        msg(
            "A cancelled skill still costs its SP. A passive talent stays off until the target’s "
            "next turn or, outside a fight, the end of the round. Passive skills cannot be "
            "dispelled."
        ),
        msg("Our choice: it should waste the skill, and not end a talent for good."),
    ),
    luck.DOOM: Ruling(
        Ruled.SECOND_DOOM,
        msg("A second Doom before the roll adds nothing."),
        msg("Both name the next roll, and effects of one name do not add up."),
    ),
    strength.WILD_DANCE: Ruling(
        Ruled.WILD_DANCE_RESPONSES,
        msg(
            "Each target may dodge or defend, and their own luck skills shift the roll for them "
            "alone."
        ),
        msg("Our choice: sharing a blow should not take away a defence."),
    ),
    strength.DEFLECT: Ruling(
        Ruled.GUARDS_WAIT_FOR_DAMAGE,
        msg(
            "Deflect and Parry wait while nothing to block with is in hand. A miss spends "
            "neither, nor Sure Dodge, Unyielding or Firm as Mountain."
        ),
        msg("Each waits for damage, and a miss brings none."),
    ),
    luck.BLESSED: Ruling(
        Ruled.LUCK_IN_A_PURSUIT,
        msg(
            "Whoever pursues you loses {rp} as well. Fork of Fate moves a pursuit of its holder "
            "too.",
            rp=luck.BLESSED.amounts[Stat.INITIAL],
        ),
        msg("That roll concerns you too."),
    ),
    luck.BEYOND_FATE: Ruling(
        Ruled.SECOND_DIE_IS_CHOSEN,
        msg(
            "You choose after seeing the die, or a standing order answers while you are away. For "
            "a trap’s die only the standing order answers, and the use counts only if the trap "
            "springs."
        ),
        msg(
            "The text lets you choose. The rest is our choice: nobody waits, and no question or "
            "lost use tells of a trap that you passed."
        ),
    ),
    intellect.TEST_POISON: Ruling(
        Ruled.WHAT_CAN_BE_TESTED,
        msg("It can test your own items, things within reach, and what another player shows you."),
        msg("Our choice: a gift is worth testing before you take it."),
    ),
    agility.RAID: Ruling(
        Ruled.WHERE_A_RAID_STOPS,
        msg(
            "It stops at the first players on the way, unless you choose to run past. Traps and "
            "blockades still count."
        ),
        msg("Our choice: only the encounter roll is waived."),
    ),
}


def _entry(skill: Skill) -> Entry:
    power = skill.power
    facts = [msg("Tier {n}", n=skill.tier), skill.cost]
    if power.per_round:
        facts.append(msg("{n} a round", n=power.per_round))
    if power.per_game:
        facts.append(msg("{n} a game", n=power.per_game))
    statement = msg("({facts}) {description}", facts=tuple(facts), description=skill.description)
    rulings = (each[skill] for each in (_RULINGS, _TABLE_RULINGS) if skill in each)
    return Entry(skill.name, skill.term, statement, *rulings)


def chapter(tree: Attribute | None) -> Chapter:
    """Write the chapter on one tree's skills."""
    entries = (_entry(skill) for skill in SKILLS.values() if skill.tree is tree)
    return Chapter(msg("{tree} skills", tree=TREES[tree]), *entries)
