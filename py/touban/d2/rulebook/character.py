"""A character and its dice."""

from touban.d2.character import HP_PER_VITALITY, LOAD_A_PHYSICAL, LOAD_A_VITALITY
from touban.d2.mechanics.reserves import BREATHER_PERCENT_A_VITALITY
from touban.d2.rulebook.rulings import Ruled
from touban.dice.pool import MAX_ADVANTAGE
from touban.reference import Chapter, Entry, Ruling
from touban.text import msg, msg_in

CHAPTER = Chapter(
    msg_in("rule", "The character"),
    Entry(
        msg_in("rule", "Pools"),
        "判定",
        msg("To test a stat, throw as many two-sided dice as it has points and add them up."),
        Ruling(
            Ruled.FREE_ENTRY,
            msg(
                "Any stat, shield, range or weight may be entered. Weights are in kilograms, and "
                "a heavy load only brings a warning."
            ),
            msg("The book gives no creation rules or penalties, and Touban invents none."),
        ),
        Ruling(
            Ruled.MISPRINTS,
            msg(
                "Variant names and misprints are read as the usual term: 魔力 and MP are magic, "
                "閃避 is evasion, and 猛擊姿態 is the attack stance."
            ),
            msg("None of them comes with a rule of its own."),
            reconstructed=True,
        ),
    ),
    Entry(
        msg_in("rule", "The order of modifiers"),
        "",
        msg("Each pool on a sheet opens to list what changes it."),
        Ruling(
            Ruled.MODIFIER_ORDER,
            msg(
                "Whole dice from the stat, gear, spending and moves come first, less any called "
                "shot. Next all added and subtracted fractions are combined and applied together. "
                "Then come halves and thirds, and last flat losses. No pool drops below no dice."
            ),
            msg(
                "The book names no order, but it treats layered fractions as adding up, and "
                "removes called-shot dice at the start."
            ),
        ),
        Ruling(
            Ruled.ROUNDING,
            msg(
                "A change to a pool loses its fraction, whether it is a gain or a loss. Damage is "
                "rounded down a single time, after every multiplier."
            ),
            msg("Only breathers and movement have stated rounding, so this is our convention."),
        ),
        Ruling(
            Ruled.POOL_NAMES,
            msg(
                "Attack dice means the damage pool, and defence dice means both defences. All "
                "dice covers every d2 pool of a stat, but not d100, movement or bleeding."
            ),
            msg("The section on damage uses the words in this way."),
        ),
        Ruling(
            Ruled.THRESHOLDS,
            msg(
                "A threshold written with 以上 or 以下 counts the number itself; plain 大於 or "
                "超過 does not. Chip damage and grapple size follow their own explanations."
            ),
            msg("The book often joins both wordings, and one reading has to hold throughout."),
        ),
    ),
    Entry(
        msg_in("rule", "HP"),
        "血量",
        msg(
            "Each point of vitality gives {hp} HP. A technique that costs vitality takes {hp} HP "
            "a point.",
            hp=HP_PER_VITALITY,
        ),
        Ruling(
            Ruled.VITALITY_COST,
            msg(
                "The maximum falls along with current HP, and so do wound thresholds. It causes "
                "no wound, and only the GM gives it back."
            ),
            msg("The cost is described as a direct deduction that rest does not undo."),
        ),
    ),
    Entry(
        msg_in("rule", "Load"),
        "負重",
        msg(
            "The most you can carry is {vitality} times your vitality plus {physical} times your "
            "physical. Over half of that hampers you.",
            vitality=LOAD_A_VITALITY,
            physical=LOAD_A_PHYSICAL,
        ),
    ),
    Entry(
        msg_in("rule", "Spending"),
        "消耗",
        msg(
            "A point buys a die: precision for the hit, physical or magic for direct damage or "
            "evasion, and physical for physical defence."
        ),
        Ruling(
            Ruled.PRECISION_RESERVE,
            msg("Precision is a fourth reserve, and a breather refills it like the others."),
            msg("The opening list leaves it out, but the rule for hitting spends it."),
        ),
        Ruling(
            Ruled.SPENDING_DRAINS,
            msg("Spent points leave a reserve. Later pools still start from the full stat."),
            msg("The damage formula is built on the maximum value."),
            setting=True,
        ),
        Ruling(
            Ruled.DECLARED_SPENDING,
            msg(
                "Declare points before one roll, up to what is left. An attacker pays even on a "
                "miss; a defender pays only for a roll that is made. A move’s fixed cost adds no "
                "dice."
            ),
            msg("The boost is described as lasting an instant, and no refund is mentioned."),
        ),
    ),
    Entry(
        msg_in("rule", "Breather"),
        "喘息",
        msg(
            "Spend a round on nothing but small moves and dodging to regain a percentage of "
            "physical, magic and precision, rounded up."
        ),
        Ruling(
            Ruled.BREATHER_RATE,
            msg(
                "The percentage is {times} times vitality, plus physical.",
                times=BREATHER_PERCENT_A_VITALITY,
            ),
            msg(
                "The formula is missing. This one yields the example’s 55% and keeps physical the "
                "minor part, as the author intends."
            ),
            reconstructed=True,
            setting=True,
        ),
        Ruling(
            Ruled.BREATHER_GAIN,
            msg(
                "Each reserve gains that share of its maximum, and stops when full. The rate uses "
                "vitality as it now stands and the full physical stat."
            ),
            msg(
                "In the example, a character with no physical left still recovers at the full rate."
            ),
        ),
        Ruling(
            Ruled.BREATHER_MOVE,
            msg("A small move is half the usual one, and a breather gives up the reaction."),
            msg("Only small moves and dodging are allowed, and no distance is given."),
        ),
    ),
    Entry(
        msg_in("rule", "Advantage"),
        "優劣勢",
        msg(
            "For each layer, up to {most}, throw the whole pool again. Keep the best sum with "
            "advantage and the worst with disadvantage. Flanking helps; your advantage is not a "
            "foe’s disadvantage.",
            most=MAX_ADVANTAGE,
        ),
        Ruling(
            Ruled.ADVANTAGE_REACH,
            msg(
                "It affects hit and evasion, unless its source covers all actions or the GM adds "
                "a roll. Opposite layers cancel before the limit applies."
            ),
            msg("The book does not say which of an attack’s three rolls it means."),
            setting=True,
        ),
        Ruling(
            Ruled.FLANKING,
            msg(
                "You flank in melee when an ally who can act reaches the target from the opposite "
                "side or corner. Against several targets, flanking or a mount counts only if it "
                "holds against them all."
            ),
            msg("Flanking is never defined, and one roll serves every target."),
        ),
    ),
    Entry(
        msg_in("rule", "The GM’s word"),
        "",
        msg("A character’s abilities and the GM’s judgement can set any rule aside."),
    ),
)
