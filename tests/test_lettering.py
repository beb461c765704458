import pytest

from touban.lettering import shortened


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("", ""),
        ("Nurse’s room", "Nurse’s room"),
        ("Café terrace two", "Café terrac…"),
        ("Room 2 廚房", "Room 2 廚房"),
        ("一二三四五六", "一二三四五六"),
        ("一二三四五六七", "一二三四五…"),
        ("Old chapel 🇯🇵", "Old chapel…"),
        ("Old shrin🇯🇵 gate", "Old shrin🇯🇵…"),
    ],
)
def test_a_name_is_cut_by_its_width_and_between_whole_characters(name, shown):
    assert shortened(name, 12) == shown
