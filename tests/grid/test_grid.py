from fractions import Fraction
from itertools import pairwise, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from touban.grid.battlefield import Battlefield
from touban.grid.ruler import Ruler
from touban.grid.terrain import BARE, Feature
from touban.grid.tiles import Box, opposite, straight_path

places = st.integers(0, 9)
boxes = st.builds(Box, places, places, st.integers(1, 4), st.integers(1, 4))
seeded = settings(derandomize=True, deadline=None)
CENTRE = Box(5, 5)


@seeded
@given(boxes, boxes)
def test_distance_is_between_the_nearest_tiles(first, second):
    pairs = product(first.tiles(), second.tiles())
    nearest = min(max(abs(a.x - b.x), abs(a.y - b.y)) for a, b in pairs)
    assert Ruler().distance(first, second) == nearest
    assert first.overlaps(second) == (nearest == 0)
    assert first.contains(second) == (set(second.tiles()) <= set(first.tiles()))


def test_true_diagonals_and_larger_tiles():
    ruler = Ruler(Fraction(3, 2), true_diagonals=True)
    assert ruler.distance(Box(0, 0), Box(3, 4)) == Fraction(15, 2)
    assert ruler.reaches(Box(0, 0), Box(3, 4), Fraction(15, 2))
    assert not ruler.reaches(Box(0, 0), Box(3, 4), 7)
    assert ruler.reaches(Box(0, 0), Box(1, 1), 1)
    assert (ruler.whole_tiles(1), ruler.whole_tiles(4)) == (1, 2)


@seeded
@given(boxes, st.tuples(places, places))
def test_a_path_is_a_shortest_walk(start, end):
    walk = [start, *straight_path(start, end)]
    assert walk[-1] == start.at(end)
    assert len(walk) - 1 == max(abs(end[0] - start.x), abs(end[1] - start.y))
    assert all(max(abs(a.x - b.x), abs(a.y - b.y)) == 1 for a, b in pairwise(walk))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ((4, 5), (7, 6), True),
        ((4, 4), (7, 7), True),
        ((4, 5), (5, 4), False),
        ((4, 4), (7, 5), False),
    ],
)
def test_flanking_needs_opposite_sides(first, second, expected):
    target = Box(5, 5, 2, 2)
    assert opposite(target.offset(Box(*first)), target.offset(Box(*second))) == expected


@pytest.mark.parametrize(
    ("facing", "sides", "expected"),
    [
        ((1, 0), False, {(6, 4), (6, 5), (6, 6)}),
        ((1, -1), False, {(5, 4), (6, 4), (6, 5)}),
        ((0, 1), True, {(4, 5), (6, 5), (4, 6), (5, 6), (6, 6)}),
    ],
)
def test_a_fan_covers_the_tiles_ahead(facing, sides, expected):
    around = set(Box(2, 2, 7, 7).tiles()) - {CENTRE}
    covered = {
        t.corner for t in around if Battlefield(20, 20).in_fan(CENTRE, facing, t, 1, sides=sides)
    }
    assert covered == expected


@seeded
@given(boxes, st.lists(boxes, max_size=8), boxes)
def test_the_nearest_vacancy_is_free_and_none_is_nearer(wanted, taken, corner):
    area = Box(0, 0).spanning(corner).spanning(wanted)

    def steps(box):
        return max(abs(box.x - wanted.x), abs(box.y - wanted.y))

    places = (wanted.at(tile.corner) for tile in area.tiles())
    free = [box for box in places if area.contains(box) and not any(map(box.overlaps, taken))]
    found = next(Battlefield(area.width, area.height).vacancies(wanted, taken), None)
    assert (found in free and steps(found) == min(map(steps, free))) if free else found is None


@seeded
@given(boxes, boxes, st.lists(boxes, max_size=4))
def test_the_places_beside_a_token_are_all_the_free_ones_that_touch_it(anchor, wanted, taken):
    field = Battlefield(12, 11)
    places = (wanted.at(tile.corner) for tile in field.board.tiles())
    touching = (box for box in places if field.fits(box) and Ruler().distance(anchor, box) == 1)
    found = field.places_beside(anchor, wanted, taken)
    assert set(found) == {box for box in touching if not any(map(box.overlaps, taken))}
    steps = [max(abs(box.x - wanted.x), abs(box.y - wanted.y)) for box in found]
    assert steps == sorted(steps)


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("gap", [0, 1, 2])
def test_a_large_token_reaches_through_a_gap_beside_any_of_its_tiles(gap, turned):
    def at(*numbers):
        return numbers[::-1] if turned else numbers

    wall = BARE.painted(Feature.WALL, (at(4, 2 * y + 1) for y in range(6) if y != gap))
    large, field = Box(0, 0, *at(2, 3)), Battlefield(6, 6, terrain=wall)
    assert field.reaches(large, Box(*at(2, gap)), 1)
    assert not field.reaches(large, Box(*at(2, 4)), 2)
