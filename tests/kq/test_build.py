import tomllib
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from touban.errors import FieldError
from touban.kq.build import Build, advice, faults
from touban.kq.settings import Settings
from touban.kq.skills import SKILLS, read_skills
from touban.text import msg, translator

CASES_FILE = Path(__file__).parents[1] / "cases/kq/character/builds.toml"
CASES = tomllib.loads(CASES_FILE.read_text(encoding="utf-8"))
FIELD = msg("Skills")


def build(attributes, skills="", discounts=""):
    levels = tuple(map(int, attributes.split("/")))
    return Build(levels, read_skills(skills, FIELD), read_skills(discounts, FIELD))


@pytest.mark.parametrize("name", CASES)
def test_worked_builds(name):
    case = dict(CASES[name])
    fault = case.pop("fault", None)
    found = [str(each) for each in faults(build(**case), Settings())]
    assert [fault and fault in each for each in found] == ([True] if fault else [])


def test_slots_can_be_counted_for_the_whole_character():
    three = build("3/3/3/2/2", "近战专家 心眼 指挥")
    assert not faults(three, Settings())
    assert "A character takes at most 2" in str(
        faults(three, Settings(slots_per_character=True))[0]
    )


def test_general_skills_suit_15_of_the_685_full_spreads():
    full = [each for each in product(range(6), repeat=5) if Build(each).points == 13]
    open_to_general = [each for each in full if not faults(Build(each, ("tenacity",)), Settings())]
    assert (len(full), len(open_to_general)) == (685, 15)


def test_what_is_left_unused_is_advice_and_no_fault():
    modest = build("5/0/0/0/0", "热血")
    assert not faults(modest, Settings())
    assert list(map(str, advice(modest))) == [
        "7 points are unspent.",
        "You may take 6 more skills.",
        "Choose one Strength skill to cost 1 SP less.",
    ]


def test_the_table_has_every_skill():
    assert Counter(skill.tier for skill in SKILLS.values()) == {1: 18, 2: 19, 3: 15, 4: 10}


@pytest.mark.parametrize("language", ["en", "zh-Hant", "zh-Hans"])
@pytest.mark.parametrize("separator", [",", "，", "、", " ", " / ", ";\n", "|", ""])
def test_every_skill_is_read_in_any_language(language, separator):
    typed = separator.join(translator(language)(skill.name) for skill in SKILLS.values())
    assert read_skills(typed.upper(), FIELD) == tuple(SKILLS)


def test_simplified_names_are_the_rulebooks_terms():
    simplified = translator("zh-Hans")
    assert [simplified(each.name) for each in SKILLS.values()] == [
        each.term for each in SKILLS.values()
    ]


def test_full_width_and_repeated_names():
    assert read_skills("ＳＰ回复，sp recovery, mind's eye", FIELD) == ("sp_recovery", "minds_eye")


def test_an_unknown_skill_is_named():
    with pytest.raises(FieldError) as refusal:
        read_skills("热血,火球术,必中", FIELD)
    assert str(refusal.value.reason) == "Skills: there is no skill called “火球术”"


@pytest.mark.parametrize(("discount", "advised"), [("", True), ("热血", False)])
def test_a_discount_is_advised_until_it_is_chosen(discount, advised):
    said = " ".join(map(str, advice(build("5/2/1/2/2", "热血", discount))))
    assert ("to cost 1 SP less" in said) is advised
