import pytest
from msgspec.structs import replace

from tests.saves.support import KIND
from tests.saves.test_workbooks import CAMPAIGN
from touban.d2.character import Character, Role
from touban.d2.gear import Technique, Weapon
from touban.d2.riders import Does, OwnRider
from touban.kq.examples import example_items
from touban.kq.game.state import Game
from touban.kq.items import Item
from touban.saves.kind import find_kind
from touban.text import translator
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


SWORD = Weapon("Sword", 9, held=True)
EXPORT = "[data-kind=d2_character][data-format={}]"


@pytest.mark.parametrize(
    "more",
    [
        {"weapons": (replace(SWORD, riders=(OwnRider(Does.HEAL, dice=2),)),)},
        {"weapons": (SWORD, Weapon("Spare", 3))},
        {"techniques": (Technique("Lunge"),)},
        {"hp_lost": 1},
    ],
    ids=["effect", "second weapon", "technique", "wound"],
)
def test_an_export_names_whoever_has_more_than_a_row_holds_and_replacing_keeps_it(open_tab, more):
    tab = open_tab("#/data")
    plain = Character("Plain", id="a1", weapons=(SWORD,), notes="Tall")
    tab.app.library.create(KIND, plain)
    assert "only part" not in tab.redraw().click(EXPORT.format("csv")).text("#notices")
    rich = tab.app.library.create(KIND, replace(plain, name="Rich", **more))
    whole = rich.value
    for format in ("xlsx", "csv"):
        assert "only part of Rich:" in tab.redraw().click(EXPORT.format(format)).text("#notices")
    rows = tab.host.downloads[-1][1].replace(b"Tall", b"Short")
    tab.act("upload", Upload("a.csv", rows)).act("importer.choose_all", value="replace")
    tab.click("#apply")
    assert rich.value == replace(whole, notes="Short")


def test_an_export_names_items_whose_effects_have_no_column(open_tab):
    tab = open_tab("#/data")
    charm = next(each for each in example_items(translator("en")).values() if each.effects)
    tab.app.library.create(find_kind("kq_game"), Game("Isle", templates=(Item("Rope"), charm)))
    tab.act("frame.fold", fold="items")
    assert f"only part of {charm.name}:" in tab.click("#items-csv").text("#notices")
