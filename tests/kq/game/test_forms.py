import pytest
from msgspec.structs import replace

from tests.dice.fixed import FixedDice
from touban.dice.rolls import run
from touban.errors import FieldError, RuleError
from touban.kq.build import Build, faults
from touban.kq.character import Character
from touban.kq.effects import Grade
from touban.kq.game.commands import gm, players, setup
from touban.kq.game.example import ARMOURY, CLINIC, CORRIDOR, HALL, A, B, C, D, E, example_game
from touban.kq.game.gm.orders import Turnout, tally
from touban.kq.game.knowledge.reports import report, sheet_for
from touban.kq.game.perform import perform
from touban.kq.game.registry import ROWS
from touban.kq.game.world.teams import team_numbers
from touban.kq.skills import agility, general, intellect, luck, strength, vitality
from touban.text import translator
from touban.ui.kq.asking.forms import fields, offers, read_command
from touban.ui.kq.asking.questions import QUESTIONS

GAME = example_game(translator("en"))


def after(game, *steps, dice=()):
    for command in steps:
        game = run(perform(game, command), FixedDice(dice)).state
    return game


def test_every_command_is_in_the_table_and_every_listed_field_can_be_asked_for():
    defined = {
        each
        for module in (players, gm, setup, agility, general, intellect, luck, strength, vitality)
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, players.Command)
    }
    assert {each for each in defined if not each.__subclasses__()} == {
        row.command for row in ROWS.values()
    }
    unasked = {
        field
        for name, row in ROWS.items()
        for field in row.command.__struct_fields__
        if row.listed and field not in QUESTIONS and f"{name}.{field}" not in QUESTIONS
    }
    assert unasked == {"actor", "player", "area", "x", "y"}


def test_offers_give_prices_and_reasons_and_only_the_skills_held():
    offered = {offer.name: offer for offer in offers(GAME, E, "act")}
    assert (str(offered["Search"].cost), offered["Search"].why_not) == ("2 AP", None)
    assert str(offered["Doom"].cost) == "4 SP"
    assert str(offered["Attack"].why_not) == "Target: there is nothing to choose"
    assert str(offered["Flee"].why_not) == "Enya is not in a fight."
    assert "Heal" not in offered


def test_a_move_starts_with_the_whole_team_and_offers_only_known_ways():
    to, companions, *_ = fields(GAME, "Move", C, {})
    assert list(map(str, to.choices.values())) == ["Hall", "Kitchen", "Clinic"]
    assert companions.value == (str(D),)
    assert read_command(GAME, "Move", C, {"companions": ()}) == players.Move(C, HALL)


def test_numbers_are_read_as_typed_and_a_bad_one_names_its_field():
    typed = {"hp": ["２．５"], "satiety": [" −3 "], "sp": [""]}
    assert read_command(GAME, "Overrule", A, typed) == gm.Overrule(A, 250, None, 6, 6, -300)
    with pytest.raises(FieldError) as refusal:
        read_command(GAME, "Overrule", A, {"hp": ["lots"]})
    assert str(refusal.value.reason) == "HP: “lots” is not a number"


def test_the_example_is_legal_and_ready_to_play():
    assert [faults(each.character.build, GAME.settings) for each in GAME.players] == [[]] * 5
    assert team_numbers(GAME) == {C: 1, D: 1}
    assert tally(GAME).ready
    assert not tally(after(GAME, gm.WithdrawOrder(A))).ready


def test_eighty_per_cent_of_thirteen_is_eleven():
    assert (Turnout(10, 13).ready, Turnout(11, 13).ready) == (False, True)


def test_orders_keep_their_place_until_the_gm_moves_them():
    game = after(GAME, gm.ReceiveOrder(B, "Go"), gm.ReceiveOrder(E, "Rest"))
    assert [order.player for order in game.orders] == [E, C, D, A, B]
    assert after(game, gm.ReceiveOrder(E, "Eat")).orders[0].text == "Rest\nEat"
    assert after(game, gm.EditOrder(E, "Wait")).orders[0].text == "Wait"
    assert [order.player for order in after(game, gm.MoveOrder(B, -9)).orders] == [B, E, C, D, A]


def test_a_report_holds_only_what_is_not_yet_sent():
    first = run(perform(GAME, gm.Tell("Dawn")), FixedDice(()))
    second = run(perform(after(first.state, gm.MarkSent(A)), players.Hide(A)), FixedDice(()))
    assert list(map(str, report(second.state, A, first.events + second.events))) == [
        "[Round 5, for Aki]",
        "■ What happened",
        "You hide.",
        "■ How you are",
        "HP 10/10, SP 8/8, AP 5, CP 6, satiety -2.",
        "Take care: Hungry.",
        "You carry Sword, Leather jacket, PDA and Collar (load 5/20).",
        "■ What you must decide",
        "You are in Armoury, which leads to Hall.",
        "Places to search: Locker.",
        "It is round 5. What do you do?",
    ]


def test_a_report_across_a_night_is_headed_by_the_round_that_it_tells_of():
    night = run(perform(GAME, gm.EndRound(5)), FixedDice(()))
    lines = list(map(str, report(night.state, A, night.events)))
    assert (lines[0], lines[-1]) == ("[Round 5, for Aki]", "It is round 6. What do you do?")


def test_a_sheet_holds_the_known_map_and_counts_the_ways_into_the_fog():
    sheet = sheet_for(GAME, C)
    assert [(each.name, each.exits, each.unexplored) for each in sheet.areas] == [
        ("Clinic", (1,), 0),
        ("Corridor", (0,), 2),
    ]
    assert (sheet.place, sheet.teammates) == (1, ("Dong",))


def test_exits_lead_both_ways_and_go_with_their_area():
    game = after(GAME, gm.AddArea("Roof", (ARMOURY, CLINIC)))
    roof = game.areas[-1]
    assert game.area(CLINIC).exits == (CORRIDOR, roof.id)
    assert len({(area.x, area.y) for area in game.areas}) == 6
    assert after(game, gm.RemoveArea(roof.id)).areas == GAME.areas
    with pytest.raises(RuleError):
        after(game, gm.RemoveArea(CLINIC))


@pytest.mark.parametrize(("face", "grade"), [(1, Grade.S), (5, Grade.D)])
def test_a_talent_left_to_chance_is_rolled_on_joining(face, grade):
    newcomer = Character("New", replace(Build(), grade=None))
    game = after(GAME, gm.AddPlayer(newcomer, HALL), dice=[f"1d5 = {face}"])
    assert game.players[-1].character.build.grade is grade
