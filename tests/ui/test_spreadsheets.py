from tests.saves.test_workbooks import CAMPAIGN
from touban.d2.character import Role
from touban.kq.game.state import Game
from touban.saves.kind import find_kind
from touban.ui.forms.form import Upload


def test_the_preview_shows_the_numbers_as_they_were_understood(open_tab):
    tab = open_tab("#/data").change("#pasted", "Name;Speed;Reach\nWolf;２０;1,250")
    assert [cell.get_text() for cell in tab.all(".data-rows td")] == ["Wolf", "20", "1.25"]


def test_each_bad_cell_has_a_line(open_tab):
    tab = open_tab("#/data").change("#pasted", "Name,Speed\n" + "A,x\n" * 30)
    assert len(tab.all("#import-problems li")) == 30


def test_rows_brought_from_the_bestiary_are_npcs_unless_they_say_otherwise(open_tab):
    for rows, role in [("Name,Speed\nA,1", Role.NPC), ("Name,Speed,Role\nA,1,PC", Role.PLAYER)]:
        tab = open_tab("#/d2/table")
        tab.visit(tab.one("main a[href^='#/data']")["href"]).change("#pasted", rows).click("#apply")
        assert tab.app.screen.document.value.role is role


def test_the_preview_asks_what_rows_with_no_role_are(open_tab):
    tab = open_tab("#/data").act("upload", Upload("a.csv", b"Name,Speed\nA,1"))
    tab.click("#rows-role [data-value=npc]").click("#apply")
    assert tab.app.screen.document.value.role is Role.NPC


def test_a_workbooks_characters_and_items_both_come_in_and_go_out_again(open_tab):
    tab = open_tab("#/data")
    game = tab.app.library.create(find_kind("kq_game"), Game("Island"))
    tab.act("upload", Upload("campaign.xlsx", CAMPAIGN)).click("#apply").click("#add-items")
    assert [item.name for item in game.value.templates] == ["Pipe"]
    tab.visit("#/data").click("[data-kind=d2_character][data-format=xlsx]")
    tab.click("[data-fold=items]").click("#items-xlsx")
    characters, items = (Upload(*each) for each in tab.host.downloads)
    assert (characters.name, items.name) == ("d2 characters.xlsx", "KQ items.xlsx")
    assert "unchanged, so left out: 3" in tab.act("upload", characters).text()
    assert "Pipe" in tab.act("upload", items).text("#new-items")
