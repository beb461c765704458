"""KQ cards, against the rulebook's ladder and the Python that resolves an attack."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.macros.readers import (
    ENGLISH,
    foundry_lines,
    menus,
    read_chat,
    send_to_foundry,
    send_to_roll20,
)
from touban.kq.build import Build
from touban.kq.effects import Buff, Effect, Power, Stat, Talent
from touban.kq.ladder import BANDS, band
from touban.kq.mechanics.checks import Check
from touban.kq.settings import Settings
from touban.kq.sheet import Sheet
from touban.kq.upkeep import new_character
from touban.macros.kq.cards import anyones_attack_card, check_card, reusable_check_card
from touban.macros.platforms import PLATFORMS, write
from touban.text import translator

RULES = Settings()
PLAIN = new_character("Ann", Build(), RULES)
EDGES = [1, 5, 6, 99, 100, 189, 190, 197, 198, 200]
bonuses = st.tuples(st.integers(-220, 220), st.integers(-150, 150), st.integers(0, 120))


def boosted(secret=False, **amounts):
    effects = tuple(Effect(Stat(stat), amount) for stat, amount in amounts.items())
    return replace(PLAIN, armed=(Buff("test", effects, secret=secret),))


def facts(character, check=Check.ATTACK):
    return {str(each.label): str(each.value) for each in check_card(Sheet(character), check).facts}


def first_that_fits(rows, die):
    for result, value in rows.items():
        if needed := re.fullmatch(r"([≥≤]) (-?\d+)", value):
            face = int(needed[2])
            if die >= face if needed[1] == "≥" else die <= face:
                return result
    return None


def test_the_ladder_of_a_plain_attack():
    assert facts(PLAIN) == {
        "Miss": "1–5",
        "Graze": "6–99",
        "Hit": "100–189",
        "Crit": "190–197",
        "Absolute crit": "198–200",
    }


def test_a_bonus_to_hit_moves_neither_the_miss_nor_the_crit():
    said = facts(boosted(hit=70))
    assert [said[each] for each in ("To hit", "Miss", "Hit")] == ["+70", "1–5", "30–189"]


def test_an_ambush_cannot_miss_and_its_absolute_crit_still_needs_the_die():
    said = facts(PLAIN, Check.AMBUSH)
    assert "Miss" not in said
    assert [said[each] for each in ("Initial RP", "Crit")] == ["+70", "120–197"]


def test_the_other_rolls_with_public_thresholds():
    assert list(facts(PLAIN, Check.ENCOUNTER).items()) == [
        ("They may ambush", "1–30"),
        ("They go first", "31–80"),
        ("Nobody is seen", "81–119"),
        ("You go first", "120–169"),
        ("You may ambush", "170–200"),
    ]
    lucky = boosted(initial=10, encounter=50)
    assert facts(lucky, Check.ENCOUNTER)["You may ambush"] == "120–200"
    assert [facts(each, Check.PURSUE)["Succeeds"] for each in (PLAIN, lucky)] == [
        "151–200",
        "141–200",
    ]
    assert list(facts(lucky, Check.ROB).values()) == ["1–99", "100–169", "170–200"]
    assert facts(PLAIN, Check.TRAP) == {}


@given(bonuses)
def test_every_printed_face_gives_that_result(own):
    initial, hit, crit = own
    said, printed = facts(boosted(initial=initial, hit=hit, crit=crit)), {}
    for name in said.keys() & set(map(str, BANDS.values())):
        faces = [int(each) for each in said[name].split("–")]
        printed |= dict.fromkeys(range(faces[0], faces[-1] + 1), name)
    assert printed == {
        die: str(BANDS[band(die, die + initial, die + initial + hit, crit)])
        for die in range(1, 201)
    }


@given(bonuses, st.sampled_from(EDGES) | st.integers(1, 200))
def test_reusable_attacks_give_the_result_that_python_gives(node, extra, die):
    gift = Talent("Gift", power=Power((Effect(Stat.INITIAL, 10), Effect(Stat.HIT, 20))))
    lucky = replace(boosted(hit=70), talents=(gift,))  # The armed 70 is left to the answers.
    card = reusable_check_card(Sheet(lucky), Check.ATTACK)
    initial = die + 10 + extra[0]
    expected = str(BANDS[band(die, initial, initial + 20 + extra[1], extra[2])])
    macro = write(card, "roll20", ENGLISH)
    answers = dict(zip(menus(macro), extra, strict=True))
    assert first_that_fits(send_to_roll20(node, macro, answers, forced=[die]).rows, die) == expected
    fields = {f"q{place}": each for place, each in enumerate(extra)}
    seen = node("foundry", script=write(card, "foundry", ENGLISH), answers=fields, forced=[die])
    assert foundry_lines(*seen["messages"])[2] == expected


@pytest.mark.parametrize(
    ("check", "bonus", "die", "expected"),
    [
        (Check.ENCOUNTER, -30, 149, "Nobody is seen"),
        (Check.ENCOUNTER, 50, 120, "You may ambush"),
        (Check.ENCOUNTER, -10, 40, "They may ambush"),
        (Check.PURSUE, 10, 141, "Succeeds"),
        (Check.PURSUE, 10, 140, "Fails"),
        (Check.AMBUSH, 10, 110, "Crit"),
    ],
)
def test_an_answer_moves_the_thresholds_and_never_adds_dice(node, check, bonus, die, expected):
    card = reusable_check_card(Sheet(PLAIN), check)
    macro = write(card, "roll20", ENGLISH)
    message = send_to_roll20(node, macro, {next(iter(menus(macro))): bonus}, forced=[die])
    assert [face for each in message.rolls for face in each.faces] == [die]
    assert first_that_fits(message.rows, die) == expected
    script = write(card, "foundry", ENGLISH)
    seen = node("foundry", script=script, answers={"q0": bonus}, forced=[die])
    assert (seen["faces"], foundry_lines(*seen["messages"])[2]) == ([die], expected)


def test_the_script_for_anyone_words_the_ladder(node):
    script = write(anyones_attack_card(), "foundry", ENGLISH)
    messages = [node("foundry", script=script, forced=[die])["messages"][0] for die in EDGES]
    results = ("Miss", "Graze", "Hit", "Crit", "Absolute crit")
    assert [foundry_lines(each)[2] for each in messages] == [r for r in results for _ in range(2)]


@pytest.mark.parametrize("check", Check)
def test_the_natural_die_is_what_comes_back(node, check):
    card = check_card(Sheet(boosted(initial=30, hit=70, search=15, encounter=20)), check)
    roll20 = send_to_roll20(node, write(card, "roll20", ENGLISH), forced=[123]).copied
    foundry, _ = send_to_foundry(node, write(card, "foundry", ENGLISH), forced=[123])
    command = write(card, "bcdice", ENGLISH)
    bcdice = f"{command}\n{node('bcdice', command=command, forced=[123])['text']}"
    for chat in (roll20, foundry, bcdice):
        assert [each.total for each in read_chat(chat, card.rolls).values()] == [123]


@pytest.mark.parametrize("platform", PLATFORMS)
def test_a_secret_curse_is_in_no_macro(platform):
    cursed, plain = (
        check_card(Sheet(each), Check.ATTACK) for each in (boosted(True, initial=-100), PLAIN)
    )
    assert write(cursed, platform, ENGLISH) == write(plain, platform, ENGLISH)


@pytest.mark.parametrize("check", Check)
def test_a_chinese_card_has_a_chinese_tag_that_reads_back(check):
    card = check_card(Sheet(PLAIN), check)
    (tag,) = re.findall("‹(.+?) 1d200›", write(card, "roll20", translator("zh-Hant")))
    assert not re.search("[a-z_]", tag)
    (roll,) = card.rolls
    # Macros that were saved before hold the roll's key itself.
    for written in (tag, roll.key):
        assert read_chat(f"Ann\n‹{written} 1d200› 142\n", [roll])[roll.key].total == 142
