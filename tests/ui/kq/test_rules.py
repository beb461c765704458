from touban.ui.kq.forms import SETTING_RULINGS
from touban.ui.kq.rules import RulesScreen

ATTRIBUTE_TABLE = 19


def test_each_ruling_is_shown_once(open_tab):
    shown = [int(each["data-ruling"]) for each in open_tab("#/kq/rules").all("[data-ruling]")]
    assert sorted(shown) == list(range(1, 91))


def test_the_rulings_marked_as_settings_are_those_in_the_settings_form():
    rulings = (each for entry in RulesScreen.reference.entries for each in entry.rulings)
    marked = {each.number for each in rulings if each.setting}
    assert marked == {*SETTING_RULINGS.values(), ATTRIBUTE_TABLE}


def test_a_skill_is_found_with_its_cost_and_ruling(open_tab):
    tab = open_tab("#/kq/rules").change("#search", "超越命运")
    assert "(Tier 3, 0 SP, 3 a round, 20 a game)" in tab.text("#chapters")
    assert [each["data-ruling"] for each in tab.all("[data-ruling]")] == ["53", "87"]
