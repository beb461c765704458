"""What a sheet does by the game's rules, with the results that the rulebook gives."""

import pytest
from msgspec import json
from msgspec.structs import replace

from touban.dice.rolls import run
from touban.errors import RuleError
from touban.kq.body import BodyPart
from touban.kq.build import Build
from touban.kq.character import Character
from touban.kq.game.commands.gm import RemoveBuff
from touban.kq.game.commands.players import Reload, Use
from touban.kq.items import Item, ItemKind, Slot
from touban.kq.ladder import Band
from touban.kq.mechanics.costs import PRICES
from touban.kq.settings import Settings
from touban.kq.sheet import Orders, Sheet
from touban.kq.skills import SKILLS
from touban.kq.skills.skill import ME
from touban.kq.solo.commands import (
    ACTIONS,
    STRIKES,
    ForgetMemo,
    LoseTurn,
    Meet,
    SetFighting,
    SheetCommand,
    TakeHit,
    Threat,
    ways_to_use,
)
from touban.kq.solo.perform import perform
from touban.kq.steps import Verb
from touban.text import translator

KNIFE = Item("Knife", ItemKind.BLADE, 1, slot=Slot.MAIN, attack=4)
GUN = Item("Gun", ItemKind.GUN, 1, slot=Slot.MAIN, attack=4, loaded=1, capacity=6)
VEST = Item("Vest", ItemKind.BODY, 2, slot=Slot.BODY, defence=2, durability=3)
ATTACK = ACTIONS[Verb.ATTACK]


def sheet_of(*skills, items=(), used=()):
    sheet = Sheet(Character("Ann", Build((5,) * 5, (*skills, *used)), items=items))
    for skill in used:
        sheet = play(sheet, ways_to_use(sheet.character, skill)[""][1])
    return sheet


def outcome(sheet, command, *totals):
    """Every die that is asked for needs a total, and every total a die."""
    left = list(totals)
    result = run(perform(sheet, command), lambda _roll: left.pop(0))
    assert not left
    return result


def play(sheet, command, *totals):
    return outcome(sheet, command, *totals).state


def armed(sheet):
    return [buff.key for buff in sheet.character.armed]


@pytest.mark.parametrize("fighting", [False, True])
@pytest.mark.parametrize("action", ACTIONS)
def test_every_action_costs_its_price(action, fighting):
    sheet = replace(sheet_of(), fighting=fighting)
    after = run(perform(sheet, ACTIONS[action]), lambda roll: roll.dice.highest).state.character
    price = PRICES[action]
    assert (8 - after.ap, 6 - after.cp) == (
        (0, price.points) if price.combat else (price.points, 0)
    )


@pytest.mark.parametrize("skill", [key for key, each in SKILLS.items() if each.on_sheet])
def test_every_way_to_use_an_aimed_skill_counts_as_a_use(skill):
    sheet = sheet_of(skill)
    sheet = replace(sheet, character=replace(sheet.character, wounds=(BodyPart.HEAD,)))
    for _, command in ways_to_use(sheet.character, skill).values():
        assert json.decode(json.encode(command), type=SheetCommand) == command
        assert play(sheet, command).character.used(skill).this_round == 1


def test_parry_is_spent_by_a_melee_attack_and_by_no_other():
    sheet = sheet_of(used=("parry",), items=(KNIFE, VEST))
    assert armed(play(sheet, TakeHit(Threat.GUN, damage=100))) == ["parry"]
    parried = play(sheet, TakeHit(Threat.BLADE, power=5), 11)
    # 5 against 2 × 160%, and the armour does not wear.
    assert (armed(parried), parried.character.hp) == ([], 820)
    assert parried.character.item(2).durability == 3


@pytest.mark.parametrize("threat", [*Threat, "sniper"])
def test_lucky_break_is_spent_by_damage_of_any_kind(threat):
    sheet = sheet_of(used=("lucky_break",), items=(VEST,))
    hit = play(sheet, TakeHit(threat, damage=150))
    assert (armed(hit), hit.character.hp) == ([], 850)
    assert armed(play(sheet, TakeHit(threat, damage=0))) == ["lucky_break"]


def test_lucky_break_is_rolled_when_the_sheet_works_the_damage_out():
    sheet = sheet_of(used=("lucky_break",))
    left = [play(sheet, TakeHit(power=4), face).character.hp for face in (50, 70, 71)]
    assert left == [800, 400, 600]


def test_fork_of_fate_is_spent_by_any_roll_that_concerns_its_holder():
    sheet = sheet_of(used=("fork_of_fate",))
    assert armed(play(sheet, ATTACK, 100, 50)) == []
    for command in (
        ACTIONS[Verb.SEARCH],
        Meet(),
        TakeHit(damage=0),
        TakeHit(Threat.TRAP, damage=0),
    ):
        assert armed(play(sheet, command)) == []
    assert armed(play(sheet, ACTIONS[Verb.HIDE])) == ["fork_of_fate"]


def test_a_charge_leaves_the_sheet_when_its_own_encounter_roll_finds_nobody():
    """1, with 50 for the pursuit and 50 for the skill, is between 81 and 119."""
    assert armed(play(sheet_of(used=("hazy_moon",)), ACTIONS[Verb.PURSUE], 200, 1)) == []


def test_the_wound_that_a_kit_closes_is_chosen():
    sheet = sheet_of(items=(Item("Kit", ItemKind.MEDICINE, 1, cures_wounds=1),))
    wounds = (BodyPart.HEAD, BodyPart.LEFT_HAND)
    sheet = replace(sheet, character=replace(sheet.character, wounds=wounds))
    assert play(sheet, Use(ME, 1), 2).character.wounds == (BodyPart.HEAD,)


def test_beyond_fate_is_offered_by_a_low_die_alone():
    sheet, keep, add = sheet_of("beyond_fate"), 1, 2
    for totals, used in (((50,), 0), ((49, keep), 0), ((49, add, 100), 1)):
        assert play(sheet, ATTACK, *totals).character.used("beyond_fate").this_game == used


@pytest.mark.parametrize("fighting", [False, True])
def test_a_stun_takes_one_turn_and_one_response(fighting):
    sheet = replace(sheet_of(used=("sure_hit",)), fighting=fighting)
    stunned = play(sheet, TakeHit(Threat.BLUNT, damage=100, stuns=True))
    stunned = play(stunned, RemoveBuff(ME, "sure_hit"))
    for refused in (ATTACK, ACTIONS[Verb.AMBUSH], ACTIONS[Verb.FLEE], ACTIONS[Verb.DODGE]):
        with pytest.raises(RuleError, match="stunned"):
            play(stunned, refused, 100)
    recovered = play(play(stunned, LoseTurn()), TakeHit(result=Band.GRAZE, damage=0))
    assert play(play(recovered, ATTACK, 100), ACTIONS[Verb.DODGE]).character.cp == 3


def test_a_hit_wears_armour_and_wounds_a_bare_part():
    hit = TakeHit(Threat.BLADE, damage=100, parts=(BodyPart.HEAD, BodyPart.BODY))
    after = play(sheet_of(items=(VEST,)), hit).character
    assert (after.wounds, after.item(2).durability) == ((BodyPart.HEAD,), 2)


def test_reloading_a_gun_costs_a_point_only_in_a_fight():
    sheet = sheet_of(items=(GUN, Item("Rounds", ItemKind.AMMUNITION, 2, 9)))
    fighting = play(sheet, SetFighting(True))
    sheets = (sheet, fighting, play(fighting, SetFighting(False)))
    assert [play(each, Reload(ME, 1)).character.cp for each in sheets] == [6, 5, 6]


def test_combat_points_refill_once_for_each_fight_if_the_table_says_so():
    sheet = replace(sheet_of(), settings=Settings(cp_per_fight=True))
    sheet = play(play(sheet, ATTACK, 100), ATTACK, 100)
    assert play(sheet, TakeHit(damage=0, answer="surprised")).character.cp == 2
    assert play(play(sheet, ACTIONS[Verb.MOVE]), ATTACK, 100).character.cp == 4


def test_hit_and_run_makes_the_next_escape_free():
    sheet = play(sheet_of(used=("hit_and_run",)), ATTACK, 100)
    fled = play(sheet, ACTIONS[Verb.FLEE])
    assert (fled.character.cp, fled.fighting) == (4, False)


def test_sniping_pays_for_the_skill_and_spends_a_round():
    after = play(sheet_of("snipe", items=(GUN,)), STRIKES["snipe"], 100).character
    assert (after.sp, after.cp, after.item(1).loaded) == (6, 4, 0)


@pytest.mark.parametrize("action", [Verb.ATTACK, Verb.AMBUSH, Verb.BETRAY, Verb.ASSIST])
def test_the_report_of_an_attack_holds_its_result_and_nothing_of_the_stand_ins(action):
    lines = outcome(sheet_of(), ACTIONS[action], 190).events
    assert list(map(translator("en"), lines)) == ["You attack your target, and it is a crit."]


def test_a_trap_that_sets_off_fighting_spirit_starts_no_fight():
    sheet = replace(sheet_of("fighting_spirit"), settings=Settings(cp_per_fight=True))
    sheet = replace(sheet, character=replace(sheet.character, cp=3))
    risen = play(sheet, TakeHit(Threat.TRAP, damage=2000)).character
    assert (risen.hp, risen.cp) == (500, 3)


def test_lucky_star_spares_one_trap_and_is_called_in_by_a_betrayal():
    sheet, trap = sheet_of(used=("lucky_star",)), TakeHit(Threat.TRAP, power=2)
    assert [play(sheet, trap).character.hp, play(play(sheet, trap), trap).character.hp] == [
        1000,
        800,
    ]
    owing = play(sheet, ACTIONS[Verb.BETRAY], 100)
    assert "misses" in str(outcome(owing, ATTACK).events[0])
    assert play(owing, ForgetMemo("forced_ones")).memos == ()


def test_a_hit_spends_no_luck_on_the_turn_order_of_stand_ins():
    sheet = replace(sheet_of("beyond_fate"), orders=Orders(second_die_below=50))
    assert play(sheet, TakeHit(power=2)).character.uses == ()
