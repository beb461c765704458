from contextlib import suppress
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json
from msgspec.structs import replace

from touban.dice.pool import total
from touban.errors import InputError, RuleError
from touban.kq.body import FEET, HANDS, BodyPart, Hunger
from touban.kq.build import Build
from touban.kq.character import Character, check_character, to_hundredths
from touban.kq.disclosure import disclosed
from touban.kq.effects import Buff, Case, Effect, Grade, Power, Recipient, Stat, Talent, Trigger
from touban.kq.examples import example_items
from touban.kq.items import Item, ItemKind, Slot
from touban.kq.mechanics import gear
from touban.kq.mechanics.abilities import activate, take_damage
from touban.kq.mechanics.buffs import spend
from touban.kq.mechanics.costs import PRICES, action_cost, inability, pay_for
from touban.kq.mechanics.describing import item_facts
from touban.kq.mechanics.health import wound
from touban.kq.mechanics.modifiers import exact_total, own, settle, sources, value, weapon_situation
from touban.kq.settings import Attribute, AttributeBonus, Settings
from touban.kq.sheet import Sheet
from touban.kq.skills import SKILLS
from touban.kq.solo.budget import after_step
from touban.kq.steps import OrderStep, Verb
from touban.kq.upkeep import new_character, upkeep
from touban.text import translator

RULES = Settings()
ITEMS = example_items(translator("en"))


def person(*skills, **state):
    return Character("A", Build((3, 3, 3, 2, 2), skills), **state)


def holding(character, *items):
    for item in items:
        character = gear.add_item(character, item)
        free = [slot for slot in item.slots if not character.equipped(slot)]
        character = gear.equip(character, character.items[-1].id, free[0] if free else None)
    return character


def dawn_of(day, character):
    for _ in range(day - 1):
        character, _lines = upkeep(character, RULES)
    return character


def refused(reason, function, *arguments):
    with pytest.raises(RuleError) as refusal:
        function(*arguments)
    assert reason in str(refusal.value.reason)


@pytest.mark.parametrize(
    ("skills", "day", "hunger", "ap"),
    [
        ((), 4, Hunger.FED, 8),
        ((), 5, Hunger.HUNGRY, 6),
        ((), 8, Hunger.WEAK, 4),
        ((), 11, Hunger.WEAK, 4),
        (("glutton",), 4, Hunger.HUNGRY, 6),
        (("glutton",), 6, Hunger.HUNGRY, 6),
        (("glutton",), 7, Hunger.WEAK, 4),
        (("tenacity",), 5, Hunger.HUNGRY, 8),
        (("tenacity",), 8, Hunger.WEAK, 4),
    ],
)
def test_going_without_food(skills, day, hunger, ap):
    character = dawn_of(day, person(*skills))
    assert (character.hunger, character.ap) == (hunger, ap)


@pytest.mark.parametrize(("skills", "day"), [((), 12), (("glutton",), 9)])
def test_starving(skills, day):
    assert [dawn_of(each, person(*skills)).dead for each in (day - 1, day)] == [False, True]


def test_overeating():
    hungers = [dawn_of(2, person(satiety=each)).hunger for each in (1300, 1400, 2300)]
    assert hungers == [Hunger.FED, Hunger.SLUGGISH, Hunger.STUFFED]


def test_poison_kills_before_regeneration():
    assert dawn_of(2, person("hp_recovery", hp=200, poisoned=True)).dead
    survivor = dawn_of(2, person("hp_recovery", hp=250, sp=0, poisoned=True))
    assert (survivor.hp, survivor.sp) == (350, 0)


def test_efficient_care_doubles_skills_but_not_natural_recovery():
    patient = person("hp_recovery", "efficient_care", hp=100)
    assert upkeep(patient, Settings(hp_recovery=1))[0].hp == 800


def test_half_a_point_at_a_time():
    states = [take_damage(person(hp=hp), RULES, 50) for hp in (500, 450, 150, 100, 50)]
    assert [(each.badly_hurt, each.dying, each.dead) for each in states] == [
        (False, False, False),
        (True, False, False),
        (True, False, False),
        (False, True, False),
        (False, False, True),
    ]
    assert to_hundredths(Fraction(125, 1000)) == 13


def test_last_stand():
    standing = take_damage(person("fighting_spirit", hp=200), RULES, 900)
    assert (standing.hp, standing.ap) == (500, 13)
    assert [value(dawn_of(day, standing), RULES, Stat.ATTACK) for day in (1, 2, 3)] == [4, 4, 1]
    assert take_damage(standing, RULES, 900).dead


def test_a_body_wound_stops_at_dying():
    bleeding = pay_for(person(hp=100, wounds=(BodyPart.BODY,)), RULES, Verb.MOVE)
    assert bleeding.hp == 10
    refused("is dying", pay_for, bleeding, RULES, Verb.MOVE)
    assert pay_for(replace(bleeding, build=Build(skills=("tenacity",))), RULES, Verb.MOVE).hp == 10


def test_surcharges_stack_and_free_actions_stay_free():
    burdened = holding(person(hp=400, wounds=FEET), Item("Rock", weight=1500))
    costs = [
        total(action_cost(burdened, RULES, each)) for each in (Verb.MOVE, Verb.ATTACK, Verb.DROP)
    ]
    assert costs == [4, 4, 0]
    assert inability(burdened, RULES) is None
    assert "too much" in str(inability(holding(burdened, Item("Pebble", weight=1)), RULES))


def test_combat_points_overflow_into_action_points():
    paid = pay_for(person(cp=1), RULES, Verb.ATTACK)
    assert (paid.cp, paid.ap) == (0, 7)
    refused("Not enough points", pay_for, person(ap=1), RULES, Verb.SEARCH)


def test_percentages_add_and_a_second_wounded_hand_adds_nothing():
    angry = activate(person("hot_blood", hunger=Hunger.HUNGRY, wounds=HANDS), RULES, "hot_blood")
    assert value(angry, RULES, Stat.ATTACK_PERCENT) == 100 + 50 - 30 - 20


@pytest.mark.parametrize(
    ("skills", "attack", "percent"),
    [
        ((), 5, 50),
        (("dual_mastery",), Fraction(13, 2), 100),
        (("dual_mastery", "born_strong"), 8, 100),
    ],
)
def test_two_weapons(skills, attack, percent):
    blades = [Item("Blade", ItemKind.BLADE, attack=each) for each in (4, 3)]
    fighter = holding(person(*skills), *blades)
    assert exact_total(own(fighter, RULES, Stat.ATTACK)) == attack
    assert value(fighter, RULES, Stat.DAMAGE_PERCENT) == percent


def test_what_two_hands_can_hold():
    refused(
        "no hand for a shield", holding, person(), ITEMS["sword"], ITEMS["club"], ITEMS["shield"]
    )
    refused("takes both hands", holding, person(), ITEMS["hammer"], ITEMS["shield"])
    strong = holding(person("born_strong"), ITEMS["hammer"], ITEMS["sword"])
    assert wound(wound(strong, BodyPart.LEFT_HAND), BodyPart.RIGHT_HAND).equipped(Slot.OFF) is None


def test_an_empty_gun_is_a_club_of_one_until_reloaded():
    shooter = holding(
        person(),
        replace(ITEMS["pistol"], loaded=0),
        replace(ITEMS["bullets"], count=8),
        ITEMS["arrows"],
    )
    assert (value(shooter, RULES, Stat.ATTACK), weapon_situation(shooter)) == (2, {Case.MELEE})
    shooter = gear.reload(shooter, 1)
    assert (value(shooter, RULES, Stat.ATTACK), shooter.item(1).loaded) == (5, 6)
    assert [item.count for item in shooter.items] == [1, 2, 6]


def test_only_the_weapon_in_use_wears_out():
    worn = gear.wear(holding(person(), replace(ITEMS["sword"], count=3)), 1)
    assert [(each.count, each.durability, each.slot) for each in worn.items] == [
        (1, 5, Slot.MAIN),
        (2, 6, None),
    ]
    assert [each.count for each in gear.wear(worn, 1, 5).items] == [2]


def test_poisoned_food():
    bread = replace(ITEMS["bread"], poisoned=True)
    eaters = [
        gear.consume(person(*skills, satiety=0), RULES, bread) for skills in ((), ("glutton",))
    ]
    assert [(each.hp, each.satiety, each.poisoned) for each in eaters] == [
        (700, 0, True),
        (1000, 150, True),
    ]


def test_clocks():
    ready = person("focus", "treasure_hunt", "haste", "deflect")
    for skill in ("focus", "treasure_hunt", "haste", "haste"):
        ready = activate(ready, RULES, skill)
    assert value(ready, RULES, Stat.MOVE) == 2
    moved = after_step(Sheet(ready), OrderStep(Verb.MOVE)).character
    assert value(moved, RULES, Stat.SEARCH) == 30
    assert [buff.key for buff in dawn_of(3, ready).armed] == ["haste", "haste"]
    seen = []
    for _ in range(4):
        seen.append(value(ready, RULES, Stat.SEARCH))
        ready = spend(ready, Trigger.SEARCH)
    assert seen == [130, 30, 30, 0]


def test_limits_and_discounts():
    tough = replace(person(sp=30), build=Build((0, 0, 0, 5, 0), ("guts",), ("guts",)))
    tough = activate(tough, RULES, "guts")
    assert (tough.hp, tough.sp, dawn_of(2, tough).hp) == (1500, 25, 1000)
    refused("no uses left", activate, tough, RULES, "guts")
    refused("two rounds running", activate, dawn_of(2, tough), RULES, "guts")
    assert activate(dawn_of(3, tough), RULES, "guts").hp == 1500


def test_courage_does_not_stack_with_its_parts():
    brave = activate(
        activate(person("sure_hit", "courage", sp=9), RULES, "sure_hit"), RULES, "courage"
    )
    assert value(brave, RULES, Stat.HIT) == 70


@pytest.mark.parametrize(("grade", "evasion"), [(Grade.S, 20), (Grade.C, 70), (Grade.D, 90)])
def test_a_talent_cancels_only_what_ranks_below_it(grade, evasion):
    sight = Talent(
        "Sight", grade, Power((Effect(Stat.EVADE, reach=Recipient.TARGET, cancels=True),))
    )
    target = activate(person("minds_eye", "sure_dodge"), RULES, "sure_dodge")
    found = sources(target, RULES, Stat.EVADE, frozenset({Case.DODGE}))
    found += sources(person(talents=(sight,)), RULES, Stat.EVADE, reaches=(Recipient.TARGET,))
    assert total(settle(found)) == evasion


def test_the_attribute_table():
    table = Settings(
        attribute_bonuses=(
            AttributeBonus(Attribute.VITALITY, 5, (Effect(Stat.MAX_HP, 6),)),
            AttributeBonus(Attribute.AGILITY, 0, (Effect(Stat.AP, -2),)),
            AttributeBonus(Attribute.STRENGTH, 1, (Effect(Stat.MAX_SP, 9),)),
        )
    )
    character = new_character("A", Build((2, -1, 0, 5, 0)), table)
    assert (character.hp, character.ap, character.sp) == (1600, 6, 8)


def test_a_player_knows_nothing_of_a_curse_or_undetected_poison():
    curse = Buff("curse", (Effect(Stat.HIT, -50),), secret=True)
    clean = holding(person(), ITEMS["bread"])
    victim = holding(person(armed=(curse,)), replace(ITEMS["bread"], poisoned=True))
    assert disclosed(victim) == clean
    assert upkeep(victim, RULES)[1] == upkeep(clean, RULES)[1]
    warned = holding(person(), replace(ITEMS["bread"], poisoned=True, poison_known=True))
    assert disclosed(warned) == warned


@pytest.mark.parametrize(
    "damaged",
    [
        person("fireball"),
        person(items=(Item("A", id=1), Item("B", id=1))),
        person(items=(Item("Bread", ItemKind.FOOD, slot=Slot.MAIN),)),
    ],
)
def test_a_damaged_character_is_refused(damaged):
    with pytest.raises(InputError):
        check_character(damaged)


STEPS = st.one_of(
    st.sampled_from(list(SKILLS)).map(lambda key: lambda c: activate(c, RULES, key)),
    st.sampled_from(list(PRICES)).map(lambda action: lambda c: pay_for(c, RULES, action)),
    st.sampled_from(list(ITEMS.values())).map(lambda item: lambda c: holding(c, item)),
    st.sampled_from(BodyPart).map(lambda part: lambda c: wound(c, part)),
    st.sampled_from(Trigger).map(lambda trigger: lambda c: spend(c, trigger)),
    st.integers(0, 700).map(lambda damage: lambda c: take_damage(c, RULES, damage)),
    st.integers(1, 3).map(lambda item: lambda c: gear.wear(c, item, 4)),
    st.just(lambda c: upkeep(c, RULES)[0]),
)


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(STEPS, max_size=30))
def test_any_play_leaves_a_character_that_can_be_saved(steps):
    character = person(*SKILLS, sp=60)
    for step in steps:
        with suppress(RuleError):
            character = step(character)
        check_character(character)
        assert json.decode(json.encode(character), type=Character) == character
        assert character.equipped(Slot.MAIN) or not character.equipped(Slot.OFF)


def test_a_talent_that_cancels_others_keeps_its_own_bonus():
    power = Power((Effect(Stat.EVADE, 15, cancels=True),))
    holder = person("minds_eye", talents=(Talent("Sight", Grade.A, power),))
    assert total(settle(sources(holder, RULES, Stat.EVADE))) == 15


def test_a_new_build_has_no_points_and_a_new_item_no_numbers():
    assert Build().attributes == (0,) * 5
    assert list(map(str, item_facts(Item("Stick", ItemKind.BLUNT)))) == ["Blunt"]
    gun = Item("Gun", ItemKind.GUN, attack=3, loaded=1, capacity=6)
    assert list(map(str, item_facts(gun)))[1:] == ["attack 3", "loaded 1/6"]
