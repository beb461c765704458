from hypothesis import given
from hypothesis import strategies as st

from touban.ui.core.address import Address

words = st.text(st.characters(codec="utf-8"))


@given(words, words)
def test_any_value_survives_the_address_bar(name, skills):
    address = Address(("kq", "build"), {"name": name, "skills": skills})
    assert Address.parse(str(address)) == address


def test_stray_slashes_and_capitals_are_forgiven():
    assert Address.parse("#d2/roll/?Dice=3") == Address(("d2", "roll"), {"dice": "3"})


def test_a_repeated_value_is_refused_only_where_it_is_ambiguous(open_tab):
    clash = open_tab("#/d2/roll?dice=3&dice=500&against=3")
    assert (clash.alert, clash.all("[data-chance]")) == ("Dice: “3, 500” is not a number", [])
    assert not open_tab("#/d2/roll?dice=3&dice=3&lang=zh-Hant&lang=en").alert
