"""What the names in a step come to mean."""

import pytest

from tests.kq.game.running.support import Day, step
from touban.errors import RuleError
from touban.kq.game.commands.gm import PostOrder
from touban.kq.game.commands.players import Attack, Give
from touban.kq.game.draft import Draft
from touban.kq.game.gm.orders import tally
from touban.kq.game.running.binding import Binding
from touban.kq.game.running.plays import Cause
from touban.kq.game.running.run import upcoming
from touban.kq.sheet import Orders
from touban.kq.steps import OrderStep


def first_command(day):
    return next(each for each in upcoming(day.game).commands if hasattr(each, "actor"))


def test_of_two_of_a_name_the_one_that_the_verb_can_use_is_taken():
    day = Day({"A": {"holds": "sword", "carries": "sword"}})
    worn, spare = (item.id for item in day["A"].character.items)
    assert first_command(day.order("A", step("equip", item="sword"))).item == spare
    assert first_command(day.order("A", step("unequip", item="sword"))).item == worn


def test_a_reload_finds_the_only_gun():
    day = Day({"A": {"holds": "empty", "carries": "ammo bread"}}).order("A", step("reload"))
    day.run()
    assert day["A"].character.items[0].loaded == 2


@pytest.mark.parametrize(
    ("ordered", "words"),
    [
        (step("use_item", item="cake"), "A has no cake"),
        (step("equip"), "which item"),
        (OrderStep(ability="doom"), "does not say whom"),
        (step("disarm"), "found no trap"),
        (step("betray"), "nobody"),
        (step("attack", target="B"), "has not noticed B"),
    ],
)
def test_a_step_that_names_too_little_stops_with_the_reason(ordered, words):
    stop = Day({"A": {"skills": "doom trap_sense"}}).order("A", ordered).run()
    assert (stop.cause, words in str(stop.text)) == (Cause.IMPOSSIBLE, True)


@pytest.mark.parametrize(
    ("ordered", "meant"),
    [
        (OrderStep(ability="heal"), "A"),
        (OrderStep(ability="lucky_star", choices=(("gifts", "hp"),)), "C"),
        (step("betray"), "C"),
    ],
)
def test_a_step_with_no_name_finds_the_one_whom_it_can_mean(ordered, meant):
    day = Day({"A": {"skills": "heal lucky_star", "team": 1, "hp": 5}, "C": {"team": 1}})
    assert first_command(day.order("A", ordered)).target == day[meant].id


@pytest.mark.parametrize(("chosen", "rows"), [("0", [0, 3]), ("1", [1, 2])])
def test_a_row_is_counted_from_the_players_own_side(chosen, rows):
    day = Day({"B": {"area": 1}})
    day.do(Attack(day["A"].id, day["B"].id))
    ordered = step("change_row", choices=(("row", chosen),))
    assert [Binding(Draft(day.game), day[name], ordered).ready().row for name in "AB"] == rows


def test_a_correction_plays_no_step_twice_and_one_order_can_be_enough():
    day = Day({"B": {"area": 6, "hp": 0}})
    day.order("A", step("search")).run()
    assert tally(day.game).ready
    day.do(PostOrder(day["A"].id, Orders((step("search"), step("hide"))))).run()
    assert (day["A"].character.ap, day["A"].hidden) == (8 - 2 - 1, True)


def test_one_who_is_given_food_is_not_told_that_its_giver_found_poison():
    day = Day({"A": {"skills": "test_poison", "carries": "bad_bread"}, "B": {"area": 1}})
    day.order("A", OrderStep(ability="test_poison")).run()
    bread = day["A"].character.items[-1]
    day.do(Give(day["A"].id, bread.id, day["B"].id))
    assert (bread.poison_known, day["B"].character.items[-1].poison_known) == (True, False)


def test_an_attack_with_no_name_is_on_whoever_is_there_and_a_gift_asks_whom():
    day = Day({"B": {"area": 1}, "C": {}})
    assert Binding(Draft(day.game), day["A"], step("attack")).ready().target == day["B"].id
    with pytest.raises(RuleError, match="more than one"):
        Binding(Draft(day.game), day["A"], step("give", item="blade")).ready()
