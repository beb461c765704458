"""The rulebook's own words, which English screens show beside ours."""

from touban.d2.stats import Check, Stat
from touban.d2.statuses.states import Condition, Stance

STAT_TERMS = {
    Stat.VITALITY: "血量",
    Stat.PHYSICAL: "物攻",
    Stat.MAGIC: "魔攻",
    Stat.PRECISION: "精控",
    Stat.PERCEPTION: "感知",
    Stat.SPEED: "速度",
}
CHECK_TERMS = {
    Check.HIT: "命中",
    Check.PHYSICAL_DAMAGE: "物攻",
    Check.MAGIC_DAMAGE: "魔攻",
    Check.EVASION: "迴避",
    Check.PHYSICAL_DEFENCE: "防禦",
    Check.MAGIC_DEFENCE: "感知",
    Check.SPEED: "速度判定",
    Check.INITIATIVE: "先攻",
    Check.CONTEST: "對抗",
}
STANCE_TERMS = {
    Stance.PARRY: "招架姿態",
    Stance.EVADE: "迴避姿態",
    Stance.ATTACK: "攻擊姿態",
    Stance.MOUNTED: "騎乘姿態",
}
CONDITION_TERMS = {
    Condition.INJURY: "內傷",
    Condition.BLEEDING: "出血",
    Condition.BURNING: "燒傷",
    Condition.FROSTBITE: "凍傷",
    Condition.PARALYSIS: "麻痺",
    Condition.FATIGUE: "疲勞",
    Condition.BLIND: "失明",
    Condition.DEAF: "失聰",
    Condition.FEAR: "恐懼",
    Condition.SUFFOCATING: "窒息",
    Condition.POISONED: "中毒",
    Condition.PRONE: "倒地",
    Condition.CONTROLLED: "控場",
    Condition.UNCONSCIOUS: "失去意識",
    Condition.SURPRISED: "偷襲",
    Condition.OFF_BALANCE: "姿態混亂",
    Condition.DAZED: "上勾拳",
    Condition.TRIPPED: "勾倒",
    Condition.EXPOSED: "疾走",
    Condition.OVEREXTENDED: "衝刺攻擊",
    Condition.FULL_DEFENCE: "全回合防禦",
    Condition.FULL_EVASION: "全回合閃避",
    Condition.BRACED: "架槍",
    Condition.AIMING: "屏息瞄準",
    Condition.AIMED: "屏息瞄準",
    Condition.HELD: "被擒抱",
    Condition.HOLDING: "擒抱",
}
