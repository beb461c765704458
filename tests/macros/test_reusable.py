"""A reusable macro must throw what the sheet would throw, had the answers been entered there."""

import html

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.macros.readers import (
    ENGLISH,
    foundry_lines,
    menus,
    names,
    read_chat,
    send_to_roll20,
    total_of,
)
from touban.d2.character import Character
from touban.d2.gear import Adjustment, Technique, Weapon
from touban.d2.samples.characters import swordswoman
from touban.d2.settings import Settings
from touban.d2.stats import Check, Points, Stats
from touban.d2.statuses.states import Condition, Stance
from touban.dice.pool import Dice, Modifier, Pool, Stage
from touban.dice.rolls import Roll
from touban.errors import InputError
from touban.macros.card import Card, MacroQuery
from touban.macros.d2.cards import attack_card, reusable_attack_card, reusable_check_card
from touban.macros.platforms import write
from touban.text import LANGUAGES, msg, translator, verbatim

MENU = {
    "Normal": 0,
    **{f"Advantage +{layers}": layers for layers in (1, 2, 3)},
    **{f"Disadvantage +{layers}": -layers for layers in (1, 2, 3)},
}
LIN = swordswoman(ENGLISH)
WHY = verbatim("why")


def check_both_tabletops(node, card, answers, expected):
    """`answers` go by the order of the questions; `expected` are the rolls that must follow."""
    prompts = [ENGLISH(question.prompt).replace(", ", "，") for question in card.questions]
    macro = write(card, "roll20", ENGLISH)
    message = send_to_roll20(node, macro, dict(zip(prompts, answers, strict=True)))
    thrown = [each for each in message.rolls if "d2" in each.formula]
    for each, roll in zip(thrown, expected, strict=True):
        assert each.total == total_of(roll.dice, each.faces)
    found = read_chat(message.copied, expected).values()
    assert [(each.total, each.stale) for each in found] == [(each.total, False) for each in thrown]

    fields = {f"q{place}": MENU.get(answer, answer) for place, answer in enumerate(answers)}
    seen = node("foundry", script=write(card, "foundry", ENGLISH), answers=fields)
    found, faces = read_chat("\n".join(foundry_lines(*seen["messages"])), expected), seen["faces"]
    for roll in expected:
        drawn = roll.dice.count * roll.dice.throws
        assert found[roll.key].total == total_of(roll.dice, faces[:drawn])
        assert not found[roll.key].stale
        faces = faces[drawn:]
    assert faces == []


@pytest.mark.parametrize("own", [-5, -1, 0, 2, 4])
@pytest.mark.parametrize("choice", MENU)
def test_every_advantage_option_nets_before_the_cap(node, own, choice):
    card = reusable_check_card(replace(LIN, advantage=own), Check.HIT, Settings())
    net = max(-3, min(own + MENU[choice], 3))
    expected = Roll("hit", WHY, Dice(24 + 3 - 5, advantage=net))
    check_both_tabletops(node, card, [3, -5, choice], [expected])


@pytest.mark.parametrize(("typed", "extra"), [("+3", 3), ("", 0), ("-3", -3), ("10", 10)])
def test_an_answer_may_have_a_sign_or_be_left_blank(node, typed, extra):
    macro = write(reusable_check_card(LIN, Check.HIT, Settings()), "roll20", ENGLISH)
    message = send_to_roll20(node, macro, {"Hit: extra dice": typed})
    assert len(message.rolls[-1].faces) == 24 + extra


def test_the_menu_has_no_untested_option():
    macro = write(reusable_check_card(LIN, Check.HIT, Settings()), "roll20", ENGLISH)
    assert list(menus(macro)["Advantage"]) == list(MENU)


def test_spent_dice_count_before_the_fractions(node):
    """20 + 15 + 5 dice, a net share of −1/20, halved, then 3 fewer: 16 dice."""
    sword = Weapon("Sword", 15, held=True)
    hurt = Character(stats=Stats(physical=20), weapons=(sword,), stance=Stance.ATTACK)
    layers = {Condition.INJURY: 2, Condition.PARALYSIS: 2, Condition.SUFFOCATING: 1}
    for condition, count in (layers | {Condition.DAZED: 1}).items():
        hurt = hurt.with_layers(condition, count)
    card = reusable_check_card(hurt, Check.PHYSICAL_DAMAGE, Settings())
    check_both_tabletops(node, card, [5, 0], [Roll("physical_damage", WHY, Dice(16))])


modifiers = st.one_of(
    st.builds(
        Modifier, st.just(WHY), st.integers(-6, 6), st.sampled_from([Stage.FLAT, Stage.POINTS])
    ),
    st.builds(Modifier, st.just(WHY), st.integers(-4, 2), st.just(Stage.SHARE), st.integers(4, 15)),
    st.builds(Modifier, st.just(WHY), st.integers(0, 1), st.just(Stage.SCALE), st.integers(2, 3)),
    st.builds(Modifier, st.just(WHY), st.integers(-2, 2), st.just(Stage.ADVANTAGE)),
    st.just(Modifier(WHY, 1, Stage.SCALE, 2, suppressed=WHY)),
)


@settings(max_examples=60)
@given(st.integers(0, 60), st.lists(modifiers, max_size=5), st.integers(-30, 30))
def test_any_stack_of_modifiers_gives_the_pool_that_python_gives(node, base, others, extra):
    pool = Pool((Modifier(WHY, base), *others))
    card = Card("A", (Roll.of("hit", WHY, pool),), questions=(MacroQuery(msg("More"), ("hit",)),))
    expected = Roll.of("hit", WHY, pool.plus(Modifier(WHY, extra)))
    check_both_tabletops(node, card, [extra], [expected])


@pytest.mark.parametrize("choice", MENU)
@pytest.mark.parametrize("everywhere", [False, True])
def test_a_whole_attack_follows_the_sheet(node, choice, everywhere):
    rules = Settings(advantage_on_every_roll=everywhere)
    lin = replace(LIN, stance=Stance.ATTACK).with_layers(Condition.INJURY, 1)
    extras = (Adjustment("", -25, Check.HIT), Adjustment("", 4, Check.PHYSICAL_DAMAGE))
    entered = replace(lin, advantage=MENU[choice], adjustments=extras)
    expected = attack_card(entered, rules, Points(physical=7, precision=2)).rolls
    check_both_tabletops(node, reusable_attack_card(lin, rules), [2, -25, 7, 4, choice], expected)


def test_an_indirect_technique_asks_for_no_spending_and_rolls_no_hit():
    curse = Technique("Curse", Points(magic=3), direct=False, skips_hit=True)
    card = reusable_attack_card(LIN, Settings(), curse)
    assert [str(roll.dice) for roll in card.rolls] == ["15d2", "20d2"]
    assert [str(each.prompt) for each in card.questions] == ["Magic damage: extra dice"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_reopening_in_collections_changes_nothing(node, language):
    macro = write(reusable_attack_card(LIN, Settings()), "roll20", translator(language))
    assert html.unescape(macro) == macro
    assert len(menus(macro)) == 5
    assert [len(each.faces) for each in send_to_roll20(node, macro).rolls if each.faces] == [
        24,
        37,
        20,
    ]


def test_reusable_initiative_reaches_both_trackers(node):
    card = reusable_check_card(LIN, Check.INITIATIVE, Settings())
    thrown = send_to_roll20(node, write(card, "roll20", ENGLISH), forced=[1] * 20).rolls[-2]
    assert (thrown.total, thrown.formula.endswith("&{tracker}")) == (20.02, True)
    script = write(card, "foundry", ENGLISH)
    seen = node("foundry", script=script, controlled=[{"fighting": True}], forced=[1] * 20)
    assert (seen["initiatives"], seen["warnings"]) == ([20.02], [])
    assert "Select a token" in node("foundry", script=script)["warnings"][0]


def test_a_closed_dialog_rolls_nothing_and_a_private_script_whispers(node):
    script = write(reusable_attack_card(LIN, Settings()), "foundry", ENGLISH, private=True)
    assert node("foundry", script=script, answers=None)["messages"] == []
    (message,) = node("foundry", script=script)["messages"]
    # Foundry's `ChatMessage#visible` is true for everyone once a whisper has rolls.
    assert (message["whisper"], message["rolls"]) == (["gm"], [])


def test_a_script_splits_a_pool_that_roll20_cannot_ask_about(node):
    card = reusable_check_card(Character(stats=Stats(speed=1200)), Check.SPEED, Settings())
    assert len(node("foundry", script=write(card, "foundry", ENGLISH))["faces"]) == 1200
    with pytest.raises(InputError, match="at most 499 dice"):
        write(card, "roll20", ENGLISH)
    with pytest.raises(InputError, match="cannot ask"):
        write(card, "sealdice", ENGLISH)


@settings(max_examples=30)
@given(names)
def test_any_name_gives_the_same_reusable_rolls(node, name):
    named = replace(LIN, name=name, weapons=(Weapon(name, 15, held=True),))
    expected = attack_card(LIN, Settings()).rolls
    card = reusable_attack_card(named, Settings())
    check_both_tabletops(node, card, [0, 0, 0, 0, "Normal"], expected)
