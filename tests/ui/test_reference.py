import pytest

from sitebuild.rules_docs import docs_page, markdown
from touban.ui.d2.rules import RulesScreen
from touban.ui.d2.settings import SETTINGS

GAMES = ["d2", "kq"]


@pytest.mark.parametrize("game", GAMES)
def test_the_docs_say_what_the_page_says(open_tab, game):
    written = docs_page(game).read_text(encoding="utf-8")
    assert written == markdown(game), f"run python -m sitebuild.rules_docs {game}"
    for statement in open_tab(f"#/{game}/rules").all(".rule > h3 + p"):
        assert statement.get_text() in written


def test_each_d2_ruling_is_shown_once(open_tab):
    shown = [int(each["data-ruling"]) for each in open_tab("#/d2/rules").all("[data-ruling]")]
    assert sorted(shown) == list(range(1, 69))


def test_the_rulings_marked_as_settings_are_those_on_the_settings_page():
    rulings = (each for entry in RulesScreen.reference.entries for each in entry.rulings)
    assert {each.number for each in rulings if each.setting} == {number for number, _ in SETTINGS}


def test_a_link_shows_one_ruling_in_its_entry(open_tab):
    tab = open_tab("#/d2/rules?ruling=R11")
    assert [each.get_text() for each in tab.all("h3")] == ["Breather 喘息"]
    assert "Reconstructed" in tab.text("[data-ruling='11']")
    assert tab.visit("#/d2/rules?ruling=99").alert.startswith("ruling: ")


def test_a_rule_is_found_by_its_chinese_term(open_tab):
    tab = open_tab("#/d2/rules").change("#search", "繳械")
    assert [each.get_text() for each in tab.all("h3")] == ["Disarm 繳械"]
    assert tab.change("#search", "xyzzy").all(".empty")
