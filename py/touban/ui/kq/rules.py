"""The KQ rules reference."""

from touban.kq.effects import Stat
from touban.kq.ladder import BANDS, Band
from touban.kq.mechanics.costs import PRICES
from touban.kq.rulebook import actions, character, rolls, skills, states
from touban.kq.steps import Verb
from touban.kq.words import ATTRIBUTES, STATS, TREES
from touban.reference import Reference
from touban.text import msg
from touban.ui.reference import ReferenceScreen


class RulesScreen(ReferenceScreen):
    settings_address = "#/kq/table"
    reference = Reference(
        msg("The KQ rules"),
        msg(
            "KQ as Touban plays it, in short. Whatever the rulebook states clearly "
            "stands. A numbered ruling fills each gap or settles each contradiction, "
            "and gives its reason. The rulings were made by an AI model and are not "
            "the author’s. A reconstructed one guesses at text that is garbled or "
            "missing. Unless a skill says otherwise, what it arms lapses when the "
            "round ends."
        ),
        (
            *(part.CHAPTER for part in (character, rolls, actions, states)),
            *map(skills.chapter, TREES),
        ),
        (
            *zip(ATTRIBUTES.values(), ("力量", "敏捷", "智力", "体力", "运气"), strict=True),
            (BANDS[Band.MISS], "绝对丢失"),
            (BANDS[Band.GRAZE], "擦伤"),
            (BANDS[Band.CRIT], "暴击"),
            (BANDS[Band.ABSOLUTE], "绝对暴击"),
            (STATS[Stat.CP], "战斗点数"),
            (STATS[Stat.EVADE], "回避补正"),
            (STATS[Stat.ATTACK_PERCENT], "攻击倍率"),
            (STATS[Stat.DEFENCE_PERCENT], "防御倍率"),
            (PRICES[Verb.ASSIST].name, "援护攻击"),
            (PRICES[Verb.BETRAY].name, "同队攻击"),
            (PRICES[Verb.BLOCKADE].name, "封锁"),
            (PRICES[Verb.COVER_DEFEND].name, "舍身防御"),
            (PRICES[Verb.COVER_DODGE].name, "舍身回避"),
            (PRICES[Verb.PURSUE].name, "追击"),
        ),
    )
