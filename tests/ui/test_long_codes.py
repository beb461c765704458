import pytest

from tests.saves.support import KIND, hero, noise
from touban.saves.codes import write_code

MEI = hero(name="Mei", notes=noise(6_000), id="mei")


@pytest.fixture
def sender(open_tab):
    tab = open_tab()
    return tab.visit(f"#/d2/sheet/{tab.app.library.create(KIND, MEI).id}").act("sharing.code")


def messages(tab):
    """What a user pastes who presses the main button until it is gone."""
    copied = []
    while tab.all("#outgoing"):
        copied.append(tab.host.clipboard)
        tab.click("#next-message")
    return copied


def test_one_click_a_part_and_one_paste_a_part_move_a_character(open_tab, sender):
    first, second, third = messages(sender)
    tab = open_tab("#/data").change("#pasted", third)
    assert "Parts 1, 2 of 3 are missing" in tab.alert
    assert "Part 2 of 3 is missing" in tab.change("#pasted", first).alert
    tab = tab.reload().change("#pasted", second).click("#apply")
    assert tab.app.screen.document.value == MEI


def test_a_part_can_be_copied_again_or_the_code_whole(sender):
    first = sender.host.clipboard
    sender.click("#next-message").click("#outgoing [data-value='0']")
    assert sender.host.clipboard == first
    sender.click("[data-do='frame.copy_whole']")
    assert sender.host.clipboard == write_code(KIND, MEI)
    assert not sender.all("#outgoing")


def test_a_link_stays_whole(sender):
    sender.host.web_address = "https://example.org/"
    assert sender.act("sharing.link").host.clipboard.endswith(write_code(KIND, MEI))
