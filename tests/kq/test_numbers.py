"""The numbers that the rulebook prints, as they reach a character."""

import pytest
from msgspec.structs import replace

from touban.kq.body import BodyPart, Hunger
from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.effects import Case, Clock, Stat
from touban.kq.mechanics.costs import PRICES, pay_for
from touban.kq.mechanics.modifiers import value
from touban.kq.settings import Settings
from touban.kq.skills import SKILLS
from touban.kq.steps import Verb
from touban.kq.upkeep import start_round

RULES = Settings()
PLAIN = Character("A", Build((2,) * 5))


def changes(character, *cases):
    after = {stat: value(character, RULES, stat, frozenset(cases)) for stat in Stat}
    shifts = {stat.value: after[stat] - value(PLAIN, RULES, stat) for stat in Stat}
    return {stat: shift for stat, shift in shifts.items() if shift}


def test_a_new_character():
    stats = Stat.MAX_HP, Stat.MAX_SP, Stat.SATIETY_CAP, Stat.CARRY, Stat.AP, Stat.CP, Stat.ATTACK
    assert [value(PLAIN, RULES, stat) for stat in stats] == [10, 8, 10, 10, 8, 6, 1]


@pytest.mark.parametrize(
    ("state", "expected"),
    [
        ({"wounds": (BodyPart.HEAD,)}, {"hit": -40, "search": -40}),
        ({"wounds": (BodyPart.BODY,)}, {"defence": -3}),
        ({"wounds": (BodyPart.LEFT_HAND,)}, {"attack_percent": -20, "carry": -5}),
        ({"wounds": (BodyPart.RIGHT_FOOT,)}, {"evade": -20, "trap_evade": -20}),
        ({"hunger": Hunger.HUNGRY}, {"ap": -2, "hit": -20, "evade": -20, "attack_percent": -30}),
        ({"hunger": Hunger.WEAK}, {"ap": -4, "hit": -30, "evade": -30, "attack_percent": -50}),
        ({"hunger": Hunger.SLUGGISH}, {"ap": -2, "hit": -20, "evade": -20}),
    ],
)
def test_a_state_changes_these_numbers_and_no_others(state, expected):
    assert changes(replace(PLAIN, **state)) == expected


@pytest.mark.parametrize(
    ("case", "expected"),
    [
        (Case.BLUNT, {"stun": 10}),
        (Case.THROWN, {"hit": 30}),
        (Case.SURPRISE, {"initial": 70}),
        (Case.ASSIST, {"attack_percent": -70}),
        (Case.DODGE, {"evade": 20}),
        (Case.DEFEND, {"defence": 1}),
        (Case.COVER_DODGE, {"evade": 40}),
        (Case.COVER_DEFEND, {"defence": 2}),
    ],
)
def test_a_kind_of_attack_or_answer_changes_these_numbers_and_no_others(case, expected):
    assert changes(PLAIN, case) == expected


def test_each_action_with_a_body_wound_costs_one_hp():
    assert pay_for(replace(PLAIN, wounds=(BodyPart.BODY,)), RULES, Verb.SEARCH).hp == 900


TIERS = {
    1: """melee_expert born_strong shockwave marksman minds_eye haste trapper test_poison command
        hp_recovery guard_stance glutton blessed lucky_break fork_of_fate bolt tenacity channel""",
    2: """deflect parry sure_hit phantom sure_dodge hazy_moon focus sp_recovery treasure_hunt
        iron_skin second_wind unyielding devour_fate sixth_sense bequeath_fate love courage hope
        demon_king""",
    3: """hot_blood wild_dance blood_slash snipe hit_and_run raid heal analyse trap_sense regenerate
        efficient_care iron_wall beyond_fate doom lucky_star""",
    4: """dual_mastery burst_fang double_strike instant_kill dispel four_banners guts
        fighting_spirit divine_favour lucky_aura""",
}
SP = {
    1: "haste",
    2: """deflect parry sure_hit blood_slash sure_dodge hazy_moon snipe focus treasure_hunt
        unyielding""",
    3: "hot_blood hit_and_run heal second_wind devour_fate bequeath_fate bolt",
    4: "analyse",
    5: "raid regenerate iron_wall doom",
    6: "dispel guts",
    7: "burst_fang instant_kill love courage",
    8: "four_banners",
}
USES_A_ROUND = {
    1: "second_wind guts lucky_star divine_favour",
    2: "regenerate sixth_sense love courage",
    3: "lucky_break fork_of_fate beyond_fate",
}


@pytest.mark.parametrize(
    ("table", "read"),
    [
        (TIERS, lambda skill: skill.tier),
        (SP, lambda skill: skill.power.sp),
        (USES_A_ROUND, lambda skill: skill.power.per_round),
        ({1: "fighting_spirit", 20: "beyond_fate"}, lambda skill: skill.power.per_game),
    ],
    ids=["tier", "SP", "uses a round", "uses a game"],
)
def test_every_skill_has_its_printed(table, read):
    printed = {name: number for number, names in table.items() for name in names.split()}
    assert {skill.id: read(skill) for skill in SKILLS.values() if read(skill)} == printed


AMOUNTS = {
    "melee_expert": {"attack": 1},
    "born_strong": {"carry": 10},
    "shockwave": {"stun": 20},
    "deflect": {"attack_percent": -40, "negate": 10},
    "parry": {"defence_percent": 60, "negate": 10},
    "sure_hit": {"hit": 70},
    "hot_blood": {"attack_percent": 50},
    "burst_fang": {"attack_percent": 100},
    "marksman": {"hit": 20},
    "minds_eye": {"evade": 20, "trap_evade": 20},
    "phantom": {"evade": 20},
    "sure_dodge": {"evade": 50, "trap_evade": 50},
    "hazy_moon": {"encounter": 50},
    "snipe": {"hit": 20, "crit": 20},
    "instant_kill": {"evade": 100},
    "trapper": {"trap_damage": 2, "trap_set": 20, "trap_met": -20},
    "command": {"search": 15, "hit": 15, "evade": 15},
    "focus": dict.fromkeys(("hit", "search", "encounter", "trap_evade", "turn_order"), 30),
    "sp_recovery": {"sp_regen": 2},
    "treasure_hunt": {"search": 100},
    "four_banners": {"move": 1, "encounter": 30, "attack_percent": 40, "defence_percent": 30},
    "hp_recovery": {"hp_regen": 3},
    "guard_stance": {"defence": 1},
    "glutton": {"satiety_cap": 10, "appetite": 1},
    "unyielding": {"defence_percent": 40},
    "iron_wall": {"defence_percent": 40},
    "fighting_spirit": {"attack": 3, "hit": 30, "attack_percent": 30},
    "sixth_sense": {"evade": 30, "trap_evade": 30, "negate": 30},
    "lucky_aura": {"initial": -20},
}


@pytest.mark.parametrize("skill", AMOUNTS)
def test_a_skill_has_its_printed_amounts(skill):
    power = SKILLS[skill].power
    effects = (*power.effects, *(effect for buff in power.buffs for effect in buff.effects))
    assert {effect.stat.value: effect.amount for effect in effects} == AMOUNTS[skill]


@pytest.mark.parametrize(
    ("satiety", "hunger"),
    [
        (-2001, Hunger.STARVED),
        (-2000, Hunger.WEAK),
        (-1001, Hunger.WEAK),
        (-1000, Hunger.HUNGRY),
        (-1, Hunger.HUNGRY),
        (0, Hunger.FED),
        (1000, Hunger.FED),
        (1001, Hunger.SLUGGISH),
        (1999, Hunger.SLUGGISH),
        (2000, Hunger.STUFFED),
    ],
)
def test_the_edges_of_hunger_in_hundredths(satiety, hunger):
    assert start_round(replace(PLAIN, satiety=satiety), RULES)[0].hunger is hunger


def test_every_action_has_its_printed_price():
    in_action_points = {"move": 1, "carry": 2, "search": 2, "hide": 1, "blockade": 1, "rob": 2}
    in_combat_points = {
        **dict.fromkeys(("attack", "ambush", "betray", "cover_defend"), 2),
        **dict.fromkeys(("dodge", "defend", "assist", "cover_dodge", "flee", "pursue"), 1),
        **dict.fromkeys(("use_item", "reload"), 1),
    }
    for name, points in (in_action_points | in_combat_points).items():
        price = PRICES[Verb(name)]
        assert (price.points, price.combat) == (points, name in in_combat_points), name


def test_only_the_skills_with_no_stated_end_outlast_the_night():
    """The rulebook gives every other armed skill its round, and 斗志 the next one too."""
    clocks = {(key, buff.clock) for key, skill in SKILLS.items() for buff in skill.power.buffs}
    waiting = {key for key, clock in clocks if clock is Clock.NEVER}
    assert waiting == {"haste", "snipe", "hit_and_run", "lucky_break", "bolt", "love"}
