"""The grid. Lin Shuang has the turn at (8, 4), with 34 m to move; Goblin 1 is at (9, 4)."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from touban.d2.gear import Trait, Weapon
from touban.d2.stats import Stats
from touban.d2.statuses.states import Condition, Status
from touban.grid.ruler import Ruler
from touban.grid.tiles import Box
from touban.ui.d2.table.map.areas import around
from touban.ui.gm.initials import initials

LIN, GOBLIN = "Lin Shuang", "Goblin 1"


def test_a_drop_walks_and_offers_the_opportunity_attack(gm):
    gm.drag(LIN, -3, 0)
    assert gm[LIN].tile == (5, 4)
    assert "31 m to move" in gm.text("#time-left")
    gm.press("[data-opening] [data-move=opportunity]").enter(20, 40).press("#apply")
    assert not gm.all("[data-opening]")
    assert gm.text("#actor [selected]") == LIN


def test_arrow_keys_mark_a_place_that_the_token_confirms(gm):
    gm.drag(LIN, -1, 0, by_key=1).drag(LIN, 0, -1, by_key=1)
    assert gm[LIN].tile == (8, 4)
    assert "opportunity attack" in gm.text("#board-tools")
    gm.press("#token-1 [data-do]")
    assert gm[LIN].tile == (7, 3)
    assert "33 m to move" in gm.text("#time-left")


def test_a_second_click_on_a_tile_moves_there(gm):
    assert gm.point(2, 2)[LIN].tile == (8, 4)
    assert gm.point(2, 2)[LIN].tile == (2, 2)


def test_too_long_a_move_is_refused_and_can_be_made_anyway(table):
    gm = table({LIN: {"stats": Stats(speed=2)}}).drag(LIN, -8, 0)
    assert "5 m of movement left" in gm.text("#board-tools")
    assert gm.press("#move-anyway")[LIN].tile == (0, 4)


def test_a_taken_tile_cannot_be_forced(gm):
    gm.drag(LIN, 1, 0)
    assert "Goblin 1 is standing there" in gm.text("#board-tools")
    assert not gm.all("#move-anyway")


def test_other_tokens_and_free_placing_use_no_movement(gm):
    gm.drag("Ogre", 50, 50).set("[name=free]", "on").drag(LIN, -3, 0)
    assert (gm["Ogre"].tile, gm[LIN].tile) == ((18, 10), (5, 4))
    assert "34 m to move" in gm.text("#time-left")
    assert not gm.all("[data-opening]")


def test_one_click_walks_into_reach_by_the_shortest_way(gm):
    gm.target("Ogre").press("#close-in")
    assert gm[LIN].tile == (10, 4)
    assert gm.text("#targets [aria-pressed=true]") == "Ogre · 1 m"


def test_a_target_beyond_one_move_gets_the_furthest_place_to_confirm(table):
    gm = (
        table({"Bai Lu": {"stats": Stats(precision=20, speed=2)}})
        .next_turn()
        .next_turn()
        .next_turn()
    )
    gm.move("attack").target("Goblin archer").press("#close-in")
    assert "too far" in gm.text("#notices")
    assert gm["Bai Lu"].tile == (5, 5)
    assert gm.press("#move-here")["Bai Lu"].turn.moved_cm == 500


def test_a_walk_cut_short_by_the_combat_zone_says_so(table):
    gm = table(columns=60).press("#tab-fight", "#panel [data-do=end]").drag(LIN, 30, 0)
    gm.press("#ready", "#start").enter(40, *[18] * 2, 17, *[18] * 2, 15, 12).resolve()
    assert "Outside the combat zone" in gm.text("#time-left")
    assert gm.all("#ground .zone")
    gm.drag(LIN, -22, 0)
    assert gm[LIN].tile == (20, 4)  # 6 m from the archer, at (14, 3)
    assert "within 6 m" in gm.text("#notices")


def test_a_token_becomes_the_target_and_flanking_is_seen(gm):
    gm.drag("Ah Jie", 2, -3).press("#token-2 [data-do]")
    assert "Flanking" in gm.text("#declared")
    assert "best of 2" in gm.text(".steps")


def test_a_dash_ends_on_the_clicked_tile_and_finds_its_targets(gm):
    gm.move("dash").point(11, 4)
    assert gm.text("#targets [aria-pressed=true]").startswith(GOBLIN)
    assert gm.resolve()[LIN].tile == (11, 4)


def test_an_area_is_centred_on_the_clicked_tile_or_token(gm):
    def caught():
        return {each["id"] for each in gm.all("#targets [aria-pressed=true]")}

    gm.next_turn().next_turn().next_turn().press("#moves [data-value='technique.1']").point(13, 1)
    assert caught() == {"target-3", "target-5"}
    gm.press("#target-5")
    assert caught() == {"target-3"}
    gm.press("#token-2 [data-do]")
    assert caught() == {"target-2", "target-5", "target-8"}
    assert gm.one("#ground .reach")["d"] == "M70 20h50v50h-50z"
    assert gm["Bai Lu"].tile == (5, 5)


def test_with_the_grid_off_reach_flanking_and_metres_are_the_gms(gm):
    gm.press("#grid-off").target("Goblin archer").set("[name=flanking]", "on")
    assert not gm.all(".fight-grid")
    assert "best of 2" in gm.text(".steps")
    gm.click(".fight-walk", metres="３０")
    assert "4 m to move" in gm.text("#time-left")
    gm.click(".fight-walk", metres="5")
    assert gm[LIN].turn.moved_cm == 3000
    assert gm.press(".notice [data-do='action.walk']")[LIN].turn.moved_cm == 3500


@pytest.mark.parametrize("true_diagonals", [False, True])
@pytest.mark.parametrize("metres", [1, 3, Fraction(15, 2), 40])
def test_a_drawn_area_is_what_the_ruler_reaches(true_diagonals, metres):
    ruler, origin, board = Ruler(Fraction(3, 2), true_diagonals), Box(3, 2, 2, 1), Box(0, 0, 14, 9)
    boxes = list(around(ruler, origin, metres, board))
    for tile in board.tiles():
        assert any(box.contains(tile) for box in boxes) == ruler.reaches(origin, tile, metres)


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Goblin 12", "G12"),
        ("Goblin archer 2", "GA2"),
        ("Goblin archer 200", "GA200"),
        ("Ann 🇯🇵", "A🇯🇵"),
        ("👩‍👩‍👧 band", "👩‍👩‍👧B"),
        ("E\u0301lan", "E\u0301"),
        ("Ogre", "Og"),
        ("哥布林 2", "哥2"),
        ("lin shuang", "LS"),
        ("白露", "白"),
        ("7", "7"),
        ("", ""),
    ],
)
def test_initials(name, short):
    assert initials((name,)) == (short,)


@pytest.mark.parametrize(
    ("names", "shorts"),
    [
        (("阿凱", "阿哲", "白露"), ("阿凱", "阿哲", "白")),
        (("Guard 1", "Goblin 1", "Goblin 2"), ("Gu1", "Go1", "Go2")),
        (("Goblin", "Golem"), ("Gb", "Gl")),
        (("哥布林1", "哥布林2", "哥布林弓手"), ("哥1", "哥2", "哥弓")),
        (("Ann", "Ann"), ("An·1", "An·2")),
    ],
)
def test_initials_tell_like_names_apart(names, shorts):
    assert initials(names) == shorts


@given(st.lists(st.text("ab 1阿🇯", max_size=4), max_size=12).map(tuple))
def test_no_two_tokens_are_alike(names):
    assert len(set(initials(names))) == len(names)


def test_walking_into_reach_for_a_charge_doubles_the_move(table):
    # Speed 2 covers 3 m and the die’s 2, and the archer is 8 m beyond reach.
    gm = (
        table({"Bai Lu": {"stats": Stats(precision=20, speed=2)}})
        .next_turn()
        .next_turn()
        .next_turn()
    )
    gm.move("charge").target("Goblin archer").press("#close-in")
    assert (gm["Bai Lu"].turn.plan, gm["Bai Lu"].turn.moved_cm) == ("full_move", 800)
    assert gm.pools()[2] == "6d2"  # Physical 5, and a die for 5 m


def test_a_dash_at_a_braced_spear_asks_for_its_strike_unless_the_gm_says_not(table):
    spear = Weapon("Pike", held=True, reach_cm=200, traits=(Trait.SPEAR,))
    gm = table({"Goblin 2": {"weapons": (spear,), "statuses": (Status(Condition.BRACED),)}})
    gm.move("dash").point(10, 4)
    assert "Counter: Hit" in gm.text(".steps")
    gm.set(f"[data-field=counters][data-who='{gm['Goblin 2'].id}']", "")
    assert "Counter" not in gm.text(".steps")
