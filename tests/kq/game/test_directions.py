"""Straight lines and compass points on a map, whose north is its top."""

import pytest

from touban.kq.game.knowledge.names import way_to
from touban.kq.game.state import Area
from touban.kq.skills.agility import lines_of_fire


def corridor(*cells):
    return {
        at: Area(at, str(at), x=x, y=y, exits=tuple({at - 1, at + 1} - {0, len(cells) + 1}))
        for at, (x, y) in enumerate(cells, 1)
    }


@pytest.mark.parametrize(("y", "reached"), [(0, {2: 1, 3: 2}), (1, {2: 1}), (-1, {2: 1})])
def test_a_line_of_fire_does_not_bend(y, reached):
    assert lines_of_fire(corridor((0, 0), (1, 0), (2, y)), 1) == reached


@pytest.mark.parametrize(
    ("cell", "way"),
    [((0, -1), "north"), ((1, 1), "south-east"), ((-1, 0), "west"), ((-1, -1), "north-west")],
)
def test_a_neighbour_lies_at_its_compass_point(cell, way):
    assert str(way_to(corridor((0, 0), cell), 1, 2)) == way
