"""The d2 rules reference."""

from touban.d2.gear import EDGE_NAMES, Edge
from touban.d2.rulebook import attack, character, conditions, death, moves, turns
from touban.d2.rulebook.terms import CHECK_TERMS, STAT_TERMS
from touban.d2.stats import CHECK_NAMES, STAT_NAMES, Check, Stat
from touban.reference import Reference
from touban.text import msg
from touban.ui.reference import ReferenceScreen


class RulesScreen(ReferenceScreen):
    settings_address = "#/d2/settings"
    reference = Reference(
        msg("The d2 rules"),
        msg(
            "This is how Touban plays d2. It follows the rulebook, and settles each gap, misprint "
            "or contradiction with a numbered ruling and its reason. These readings were made by "
            "an AI model, and are not the author’s. Those marked as reconstructed guess at text "
            "that is lost or garbled."
        ),
        tuple(part.CHAPTER for part in (character, attack, turns, moves, conditions, death)),
        (
            *((STAT_NAMES[stat], STAT_TERMS[stat]) for stat in Stat),
            (CHECK_NAMES[Check.EVASION], CHECK_TERMS[Check.EVASION]),
            (CHECK_NAMES[Check.CONTEST], "物攻對抗"),
            (EDGE_NAMES[Edge.SHARP], "利器"),
            (EDGE_NAMES[Edge.BLUNT], "鈍器"),
        ),
    )
