"""The example fight, with its tokens on a tabletop's page at 30 columns and 20 rows further on."""

import pytest
from msgspec.structs import replace

from tests.link.tabletop import Game
from tests.ui.d2.table.conftest import Gm
from touban.d2.fight.space.board import box_of
from touban.d2.samples.fight import example_fight
from touban.link.tabletop.messages import TabletopToken, TrackerRow
from touban.saves.storage import recovery
from touban.text import translator

FIGHT = example_fight(translator("en"))
LIN, GOBLIN, OGRE = "Lin Shuang", "Goblin 1", FIGHT.get(8).character.name
PLAYERS = {each.character.name for each in FIGHT.combatants if each.side == "party"}


@pytest.fixture
def game():
    boxes = {each.character.name: box_of(each) for each in FIGHT.combatants}
    return Game(
        TabletopToken(name, name, box.x + 30, box.y + 20, box.width, box.height)
        for name, box in boxes.items()
    )


@pytest.fixture
def linked(open_tab, game):
    def opened(*switches):
        gm = Gm(open_tab("#/d2/table/example", tabletop=game.seat()))
        for switch in switches:
            gm.set(f"#tokens-{switch}", "on")
        return gm

    return opened


def drag(game, gm, name, dx, dy):
    token = game.tokens[name]
    game.move(name, x=token.x + dx, y=token.y + dy)
    gm.redraw()
    assert not gm.alert


def hurt(gm, name, hp):
    gm.open(name).set("#hp", hp)


def test_nothing_is_followed_or_written_until_the_gm_turns_it_on(linked, game):
    gm = linked()
    drag(game, gm, LIN, -1, 0)
    hurt(gm, LIN, 50)
    gm.next_turn()
    assert "8 of 8" in gm.text("#tokens summary")
    assert (gm[LIN].tile, game.bars, game.turns) == ((8, 4), {}, ())


def test_a_player_and_a_plain_page_have_no_token_controls(open_tab, game):
    assert not open_tab("#/d2/table/example").all("#tokens-places")
    assert not open_tab("#/d2/table/example", tabletop=game.seat("Ann")).all("#tokens-places")


def test_following_puts_everyone_in_place_in_one_step_that_costs_no_movement(linked, game):
    lin, goblin = game.tokens[LIN], game.tokens[GOBLIN]
    game.tokens |= {LIN: replace(lin, x=9, y=4), GOBLIN: replace(goblin, x=8, y=4)}
    gm = linked("places")
    assert (gm[LIN].tile, gm[GOBLIN].tile, gm[OGRE].tile) == ((9, 4), (8, 4), (41, 25))
    assert (gm[LIN].turn.moved_cm, gm.encounter.openings) == (0, ())
    assert gm.press("#undo").encounter == FIGHT


def test_a_token_that_moves_on_its_turn_walks_and_provokes(linked, game):
    gm = linked("places")
    drag(game, gm, LIN, -2, 0)
    assert (gm[LIN].tile, gm[LIN].turn.moved_cm) == ((36, 24), 200)
    assert [each.attacker for each in gm.encounter.openings][:1] == [gm[GOBLIN].id]
    gm.press("#undo")
    game.changed()
    assert Gm(gm.redraw())[LIN].tile == (38, 24)
    assert "Move its token →2" in gm.text("[data-astray]")


def test_a_token_that_moves_out_of_turn_is_placed_and_reach_follows(linked, game):
    gm = linked("places")
    drag(game, gm, GOBLIN, 0, 20)
    assert (gm[GOBLIN].tile, gm.encounter.openings) == ((39, 44), ())
    assert "20 m" in gm.target(GOBLIN).text("#panel")


def test_a_walk_that_is_too_long_waits_for_the_gm(linked, game):
    gm = linked("places")
    drag(game, gm, LIN, 0, 150)
    assert gm[LIN].tile == (38, 24)
    assert "of movement left" in gm.text("#board")
    assert gm.press("#move-anyway")[LIN].tile == (38, 174)
    assert not gm.all("[data-astray]")


@pytest.mark.parametrize("dx", [-100, 400])
def test_a_token_beyond_any_board_is_reported_and_left(linked, game, dx):
    gm = linked("places")
    drag(game, gm, LIN, dx, 0)
    assert gm[LIN].tile == (38, 24)
    assert "off the largest map" in gm.reload().text("[data-astray]")


def test_a_move_waits_until_the_dice_that_are_being_gathered_are_applied(linked, game):
    gm = linked("places")
    gm.act("fight.npc_dice", value="")
    gm.act("end")
    gm.act("start")
    assert gm.all("[data-panel=dice]")
    drag(game, gm, "Goblin 3", 0, 3)
    assert gm.all("[data-panel=dice]")
    assert Gm(gm.resolve().redraw())["Goblin 3"].tile == (40, 31)


def test_tokens_of_one_name_are_matched_by_hand_and_kept_by_id(linked, game):
    for name, shown in {GOBLIN: "Goblin", "Goblin 2": "Goblin", "Goblin 3": "goblin (３)"}.items():
        game.move(name, name=shown)
    gm = linked("places")
    assert "6 of 8" in gm.text("#tokens summary")
    gm.set("#token-of", "Goblin 2").set("#token-of", GOBLIN)
    game.move("Goblin 2", name=OGRE, x=3, y=3)
    gm = Gm(gm.reload())
    assert (gm[GOBLIN].tile, gm["Goblin 2"].tile, gm[OGRE].tile) == ((3, 3), (39, 24), (41, 25))


def test_another_page_moves_nobody_until_the_gm_matches_again(linked, game):
    gm = linked("places", "tracker")
    turns = game.turns
    game.tokens = {"new": TabletopToken("new", LIN, 1, 1, 1, 1)}
    game.changed()
    assert (Gm(gm.redraw())[LIN].tile, game.turns) == ((38, 24), turns)
    assert gm.press("[data-do='tokens.match_again']")[LIN].tile == (1, 1)


def test_a_size_that_differs_can_be_taken(linked, game):
    game.move("Goblin 3", width=2, height=3)
    gm = linked("places").press("[data-do='tokens.take_size']")
    assert str(gm["Goblin 3"].character.size) == "2x3"
    assert not gm.all("[data-astray]")


def test_only_the_players_hp_reaches_a_bar(linked, game):
    gm = linked("bars")
    hurt(gm, LIN, 50)
    hurt(gm, OGRE, 7)
    assert game.bars.keys() == PLAYERS
    assert game.bars[LIN] == (50, gm[LIN].character.max_hp)
    gm.press("#undo", "#undo")
    assert game.bars[LIN][0] == FIGHT.get(1).character.hp


def test_the_tracker_has_the_order_without_the_hidden_and_keeps_the_gms_rows(linked, game):
    game.move(GOBLIN, hidden=True)
    game.turns = (TrackerRow("", "The bridge falls", 1),)
    gm = linked("tracker")
    assert [each.value for each in game.turns] == [33, 28, 27, 26, 25, 22, 19, 1]
    gm.next_turn()
    assert game.turns[0].token == LIN
    gm.next_turn()
    assert [each.value for each in game.turns] == [28, 27, 26, 25, 22, 19, 1, 33]
    gm.act("end")
    assert game.turns == (TrackerRow("", "The bridge falls", 1),)


def test_a_hidden_token_hides_its_combatant(linked, game):
    game.move(OGRE, hidden=True)
    gm = linked()
    assert gm[OGRE].hidden
    game.move(OGRE, hidden=False)
    assert not Gm(gm.redraw())[OGRE].hidden


def test_opening_a_fight_writes_nothing_and_another_game_starts_with_all_off(linked, game):
    gm = linked("bars", "tracker")
    game.bars, game.turns = {}, ()
    gm = Gm(gm.reload())
    assert (game.bars, game.turns) == ({}, ())
    hurt(gm, LIN, 50)
    assert game.bars.keys() == {LIN}
    game.seats[0].link("another")
    assert not gm.redraw().all("#tokens [checked]")


@pytest.mark.parametrize(
    ("ability", "failed"),
    [
        ("tokens", "tokens"),
        ("setBar", "bars"),
        ("turnOrder", "tracker"),
        ("setTurnOrder", "tracker"),
    ],
)
def test_an_ability_that_fails_is_named_and_the_tables_own_map_works(linked, game, ability, failed):
    gm = linked("places", "bars", "tracker")
    game.seats[0].broken[ability] = "missing"
    game.changed()
    hurt(gm, LIN, 50)
    gm.drag(LIN, -1, 0).next_turn()
    assert [each["data-failed"] for each in gm.all("[data-failed]")] == [failed]
    assert gm[LIN].tile == (37, 24)


def test_a_fights_matches_are_erased_with_it(linked):
    app = linked().next_turn().app
    library = app.library
    assert any(OGRE in text for text in library.preferences(""))
    library.delete("d2_encounter", "example")
    recovery.empty_bin(library)
    assert not any(OGRE in text for text in library.preferences(""))
