"""The skills, from the skill table, with the rulings on them."""

from touban.kq.settings import Attribute
from touban.kq.skills import SKILLS
from touban.kq.skills.skill import Skill
from touban.kq.words import TREES
from touban.reference import Chapter, Entry, Ruling
from touban.text import msg

_RULINGS = {
    "deflect": Ruling(
        57,
        msg(
            "For Deflect and Parry, the 30% is the chance of wear. Each stays armed "
            "through an attack of the other kind."
        ),
        msg("Parry’s text ties that figure to durability."),
    ),
    "wild_dance": Ruling(
        58,
        msg("One roll serves all targets, and you cannot pay with your last HP."),
        msg("Our choice: the text covers neither."),
    ),
    "dual_mastery": Ruling(
        55,
        msg(
            "With Born Strong, any second weapon adds its whole attack. Two blades "
            "name four parts even without this skill."
        ),
        msg(
            "The passage might mean two-handed weapons only; we are unsure, and took "
            "the simpler reading."
        ),
    ),
    "burst_fang": Ruling(
        56,
        msg(
            "Only the highest step applies, in place of the usual 1 durability. "
            "Armour with exactly enough breaks, but prevents the wound."
        ),
        msg("The wound is for armour that has less than the loss."),
    ),
    "haste": Ruling(
        65,
        msg(
            "Haste, Snipe, Hit and Run, Bolt and Doom wait until they are used. Doom "
            "reaches anywhere, and passes over encounter rolls."
        ),
        msg("Skills that lapse say so, and these do not."),
    ),
    "phantom": Ruling(
        66,
        msg(
            "It voids the four responses, but not armed skills. Between two holders "
            "only the +20 remains."
        ),
        msg("Those commands are the examples that the text gives."),
    ),
    "snipe": Ruling(
        70,
        msg(
            "Undisturbed means outside a fight, and a bow will do. Love grants Snipe "
            "without the Agility, but you still need the weapon."
        ),
        msg("The rulebook files arrows under guns."),
    ),
    "double_strike": Ruling(
        54,
        msg(
            "Both blows share one roll and one test for wear. The second may aim "
            "elsewhere, has 70 points less, and meets the full defence again."
        ),
        msg("The skill’s own text allows another part. The single roll is our choice."),
    ),
    "command": Ruling(
        62,
        msg(
            "It does not help its holder. Two effects of one name count once, except "
            "Haste and Quiet as Forest."
        ),
        msg("Skills that include their holder, or that add up, say so."),
    ),
    "focus": Ruling(
        68,
        msg("It adds to modified RP, and keeps its charge on a roll that it cannot help."),
        msg("It does not mention initial RP. Keeping the charge is our choice."),
    ),
    "dispel": Ruling(
        59, msg("A grade S talent cannot be dispelled."), msg("S comes before tier 4 in priority.")
    ),
    "efficient_care": Ruling(
        60,
        msg(
            "Passive healing is doubled too, but food is not. Guts and Fighting "
            "Spirit are not doubled a second time."
        ),
        msg("Those two already give their own figures for it."),
    ),
    "fighting_spirit": Ruling(
        61,
        msg(
            "Only an attack or a trap sets it off, never poison or hunger. "
            "Regenerate undoes each such blow once."
        ),
        msg(
            "The rulebook has one word for damage and another for loss. The limit of "
            "once is our choice."
        ),
    ),
    "blessed": Ruling(
        52,
        msg(
            "Whoever attacks you loses 10 initial RP. You cannot miss unless "
            "something lowers yours."
        ),
        msg("It covers every roll that concerns you, initial RP included."),
    ),
    "fork_of_fate": Ruling(
        51,
        msg(
            "A backfire takes 200 from your roll, or adds 200 to an attack on you. "
            "On a d100, 1–50 helps, 51–70 backfires and the rest does nothing. Lucky "
            "Break rolls the same way."
        ),
        msg("Another skill calls this outcome a penalty."),
    ),
    "devour_fate": Ruling(
        69,
        msg(
            "The target really loses the 30. With Bequeath Fate, the giver loses the "
            "share, rounded down."
        ),
        msg("The name speaks of devouring, not copying. The rounding is our choice."),
    ),
    "sixth_sense": Ruling(
        67,
        msg("The whole skill works by itself, on the first two occasions in a round."),
        msg("Our choice: the limit might have meant only the 30%."),
    ),
    "beyond_fate": Ruling(
        53,
        msg(
            "A sum of exactly 200 is safe. A sum of 198 to 200 is an absolute crit, "
            "just as one die would be."
        ),
        msg("The text calls the sum the actual roll."),
    ),
    "lucky_star": Ruling(
        64,
        msg(
            "Parting ends the gifts and calls in each debt once, however often you "
            "took that gift. The 10 HP can kill you."
        ),
        msg("Our choice: the text both cancels the effect on parting and punishes it."),
    ),
    "lucky_aura": Ruling(
        63,
        msg(
            "Teammates lose the 20 as well, and the holder does not. What is "
            "gathered keeps until the holder next acts."
        ),
        msg("Taking it from the holder would only hand it back. Keeping it is our choice."),
    ),
    "tenacity": Ruling(
        50,
        msg("It is no help against weakness from hunger, wounds or death."),
        msg("It names three states, and those are not among them."),
    ),
    "channel": Ruling(
        71,
        msg(
            "Action points may rise past their usual number, here and with Second Wind. SP may not."
        ),
        msg("Our choice: the text sets no ceiling."),
    ),
}
# What a running game needs settled besides.
_TABLE_RULINGS = {
    "snipe": Ruling(
        81,
        msg(
            "A straight line is a run of exits in one direction on the drawn map. "
            "The GM may count any line as straight."
        ),
        msg("Our choice: the rulebook has no map to measure on."),
    ),
    "dispel": Ruling(
        82,
        msg(
            "A cancelled skill still costs its SP. A passive talent stays off until "
            "the target’s next turn or, outside a fight, the end of the round. "
            "Passive skills cannot be dispelled."
        ),
        msg("Our choice: it should waste the skill, and not end a talent for good."),
    ),
    "doom": Ruling(
        83,
        msg("A second Doom before the roll adds nothing."),
        msg("Both name the next roll, and effects of one name do not add up."),
    ),
    "wild_dance": Ruling(
        84,
        msg(
            "Each target may dodge or defend, and their own luck skills shift the "
            "roll for them alone."
        ),
        msg("Our choice: sharing a blow should not take away a defence."),
    ),
    "deflect": Ruling(
        85,
        msg(
            "Deflect and Parry wait while nothing to block with is in hand. A miss "
            "spends neither, nor Sure Dodge, Unyielding or Firm as Mountain."
        ),
        msg("Each waits for damage, and a miss brings none."),
    ),
    "blessed": Ruling(
        86,
        msg(
            "Whoever pursues you loses 10 as well. Fork of Fate moves a pursuit of its holder too."
        ),
        msg("That roll concerns you too."),
    ),
    "beyond_fate": Ruling(
        87,
        msg(
            "You choose after seeing the die, that of a trap included. A standing "
            "order can answer for you while you are away."
        ),
        msg("The text lets you choose. The standing order is our choice, so that nobody waits."),
    ),
    "test_poison": Ruling(
        88,
        msg("It can test your own items, things within reach, and what another player shows you."),
        msg("Our choice: a gift is worth testing before you take it."),
    ),
    "raid": Ruling(
        89,
        msg(
            "It stops at the first players on the way, unless you choose to run "
            "past. Traps and blockades still count."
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
    rulings = tuple(each[skill.id] for each in (_RULINGS, _TABLE_RULINGS) if skill.id in each)
    return Entry(skill.name, skill.term, statement, rulings)


def chapter(tree: Attribute | None) -> Chapter:
    entries = tuple(_entry(skill) for skill in SKILLS.values() if skill.tree is tree)
    return Chapter(msg("{tree} skills", tree=TREES[tree]), entries)
