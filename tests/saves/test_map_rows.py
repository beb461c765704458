import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.saves.finished import read_map, read_text, write_rows, write_workbook
from touban.errors import InputError
from touban.kq.examples import example_items
from touban.kq.game.commands.setup import AreaPlan, Loot
from touban.kq.game.example import example_game
from touban.kq.game.setup.plans import plans_of
from touban.kq.game.setup.stacks import read_names, write_names
from touban.kq.game.state import Game
from touban.kq.items import Item
from touban.saves.incoming import rows_in
from touban.saves.rows.kq_map import MAP, rows_of
from touban.text import LANGUAGES, msg, translator

ENGLISH = translator("en")
GAME = Game("G", templates=tuple(example_items(ENGLISH).values()))
LOOT = (Loot("Bread", 2, 80, "Pantry"), Loot("Sword", None, 80, "Pantry"))
PLANS = (
    AreaPlan("Kitchen", None, ("Hall",), ("Pantry",), LOOT),
    AreaPlan("Hall", None, (), (), ()),
)


@pytest.mark.parametrize(
    "text",
    [
        'Area,Exits,Places,Loot,Search RP\nKitchen,Hall,Pantry,"Bread ×2, Sword",80\nHall',
        "區域\t出口\t探索位置\t物資\t探索RP\nKitchen\tｈａｌｌ\tPantry\t麵包ｘ２、Sword\t８０\nHall\t無\t-",
        "房间;通往;位置;道具;数量;难度\nKitchen;Hall;Pantry;面包;2;80\n;;pantry;sword;;80\n\nHall;;;;;",
        "My map\nRoom|Exit|Place|Item|RP\nKitchen|Hall|Pantry|2 Bread|80\nHall\n"
        "KITCHEN|Hall|Pantry|Sword|80\nDrawn on Tuesday",
    ],
)
def test_a_map_reads_the_same_however_it_is_written(text):
    assert read_map([text], GAME).areas == PLANS


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("write", [write_rows, write_workbook])
def test_an_exported_map_reads_back_whole(write, language):
    word = translator(language)
    game = example_game(word)
    odd = AreaPlan(
        "=Hall, “east”",
        (-3, 0),
        (),
        ("a/b",),
        (Loot(game.templates[0].name, 1, 0, "a/b", True),),
        "1\n2",
        "n",
    )
    plans = (*plans_of(game), odd, AreaPlan("None", (-4, 0), (odd.name, "None"), (), (), "", ""))
    assert read_map([rows_in(write(MAP, rows_of(plans), word))], game).areas == plans


@given(st.lists(st.text("a ,、“”/-", min_size=1, max_size=6).filter(lambda n: n == n.strip())))
def test_any_names_survive_a_list(names):
    assert read_names(write_names(names, ENGLISH), msg("Name")) == tuple(names)


def test_every_bad_cell_is_named_at_once():
    text = "Area,Exits,Loot,Quantity,X,Y\n,,Bread,many\nA,Bee,Bred,,1,\nB,A,Bread x0\nC,A,,3"
    with pytest.raises(InputError) as refusal:
        read_map([text], GAME)
    assert sorted(str(each).partition(":")[0] for each in refusal.value.problems) == [
        *("Row 2, Area", "Row 2, Quantity", "Row 3, Exits", "Row 3, Loot", "Row 3, Y"),
        *("Row 4, Loot", "Row 5, Loot"),
    ]


def test_loot_may_be_an_item_that_comes_with_the_map_or_is_asked_for():
    rows = "Area,Loot\nShed,Rope ×3"
    with_items = read_map([rows, "Name,Kind,Weight\nRope,Other,1"], GAME)
    assert with_items.templates == (Item("Rope", weight=100),)
    assert with_items.areas[0].loot == (Loot("Rope", 3),)
    assert read_map([rows], GAME, invent=True).templates == (Item("Rope"),)


def test_the_general_importer_says_where_a_map_goes():
    with pytest.raises(InputError) as refusal:
        read_text("Area,Exits,Item,Quantity\nShed,,Bread,1")
    assert "KQ map" in str(refusal.value.reason)
