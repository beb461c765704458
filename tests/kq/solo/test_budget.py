"""What the composer expects a move to cost is what Run charges for it."""

import pytest
from msgspec.structs import replace

from tests.kq.game.running.support import Day, step
from touban.kq.game.commands.gm import SetKnown
from touban.kq.game.knowledge.reports import sheet_for
from touban.kq.sheet import Orders, Sheet
from touban.kq.solo.budget import budget
from touban.kq.steps import Compass, OrderStep


def day_of(**member):
    """A stands at the west end of six areas, and knows five."""
    day = Day({"A": member, "C": {"area": 6}})
    return day.do(SetKnown(day["A"].id, (1, 2, 3, 4, 5)))


def planned(day, *steps):
    return budget(replace(sheet_for(day.game, day["A"].id), orders=Orders(steps)))


def to(area):
    return step("move", to=f"area {area}")


@pytest.mark.parametrize(
    ("member", "steps", "points"),
    [
        ({}, [to(4)], 3),
        ({}, [to(1)], 0),
        ({}, [to(5), to(3)], 4 + 2),
        ({}, [step("move", way=Compass.EAST), to(4)], 1 + 2),
        ({"hp": 4}, [to(4)], 3 * 2),
        ({"skills": "haste"}, [OrderStep(ability="haste"), to(5)], 3),
    ],
)
def test_a_long_move_is_paid_for_area_by_area(member, steps, points):
    day = day_of(**member)
    plan = planned(day, *steps)
    day.order("A", *steps).run()
    assert [each.fault for each in plan] == [None] * len(steps)
    assert plan[-1].after.ap == day["A"].character.ap == 8 - points


def test_a_move_that_outlasts_the_points_says_where_it_would_end():
    plan = planned(day_of(), step("search"), step("search"), step("search"), to(5))
    assert (plan[-1].after.ap, str(plan[-1].fault)) == (0, "You would get no further than Area 3.")


def test_an_area_that_is_not_on_the_map_is_warned_of_and_costs_one_move():
    [plan] = planned(day_of(), to(6))
    assert (plan.after.ap, str(plan.fault)) == (7, "Your map has no area called area 6.")


def test_a_sheet_with_no_map_takes_any_name():
    [plan] = budget(Sheet(day_of()["A"].character, orders=Orders((to(6),))))
    assert (plan.after.ap, plan.fault) == (7, None)
