"""A player's map changes when they see the change, and their moves follow that map."""

import pytest

from tests.kq.game.casebook import facts, heard, named, play, stage
from touban.kq.game.knowledge.reports import report, sheet_for
from touban.ui.kq.asking.forms import fields


def played(steps, case=None):
    game = stage(case or {})
    for step in steps:
        outcome = play(game, step)
        game = outcome.state
    return outcome


def sheet(outcome):
    return sheet_for(outcome.state, named(outcome.state, "A").id)


def after(case, steps):
    """A's map, and what A was told by the last step."""
    game = stage(case)
    for step in steps:
        outcome = play(game, step)
        game = outcome.state
    areas = sheet_for(game, named(game, "A").id).areas
    rooms = {
        area.name[-1]: (area.note, "".join(areas[at].name[-1] for at in area.exits))
        for area in areas
    }
    return rooms, heard(outcome, "A")


def rebuilt(area, description, exits):
    fields = {"name": f"Area {area}", "description": description, "exits": exits}
    return {"do": "EditArea", "area": area, **fields}


def test_a_changed_room_is_learned_by_going_there():
    """L6: a player's map grows by walking. L181: they get the description of where they go."""
    steps = [rebuilt(2, "Ashes.", [1, 5])]
    rooms, told = after({}, steps)
    assert (rooms["2"], rooms["3"], rooms["5"], told) == (("", "13"), ("", "24"), ("", "46"), "")
    rooms, told = after({}, [*steps, {"do": "Move", "to": 2}])
    assert (rooms["2"], rooms["3"], rooms["5"]) == (("Ashes.", "15"), ("", "4"), ("", "246"))
    assert "Ashes." in told


def test_those_in_a_room_see_it_change_and_the_dead_do_not():
    change = rebuilt(1, "Ashes.", [3])
    rooms, told = after({}, [change])
    assert (rooms["1"], rooms["2"], told) == (("Ashes.", "3"), ("", "3"), "Ashes.")
    rooms, told = after({}, [{"do": "Overrule", "hp": 0}, change])
    assert (rooms["1"], told) == (("", "2"), "")


def test_a_room_from_a_traded_map_is_described_on_the_first_visit_only():
    """L181. A player who keeps no sheet has no other way to read it."""
    there, back = {"do": "Move", "to": 2}, {"do": "PutInArea", "to": 3}
    steps = [{"do": "PutInArea", "player": "B", "to": 2}, rebuilt(2, "Ashes.", [1, 3])]
    steps += [{"do": "SetKnown"}, {"do": "PutInArea", "player": "B", "to": 1}]
    steps += [{"do": "Reveal"}, {"do": "ShareMap"}]
    assert after({}, steps)[0]["2"] == ("Ashes.", "13")
    assert "Ashes." in after({}, [*steps, there])[1]
    assert "Ashes." not in after({}, [*steps, there, back, there])[1]


def test_a_removed_area_stays_on_the_map_until_its_owner_stands_next_to_where_it_was():
    steps = [rebuilt(4, "Ashes.", [3, 6]), {"do": "RemoveArea", "area": 4}]
    assert after({}, steps) == after({}, [{"do": "SetLanguage", "language": None}])
    rooms, told = after({}, [*steps, {"do": "Move", "to": 3}])
    assert (rooms["3"], rooms["5"], rooms["6"]) == (("", "2"), ("", "6"), ("", "5"))
    assert "4" not in rooms
    assert "Area 4 is no longer there." in told


def test_an_area_removed_next_door_is_seen_to_go():
    rooms, told = after({}, [{"do": "RemoveArea", "area": 2}])
    assert (rooms["1"], rooms["3"], told) == (("", ""), ("", "4"), "Area 2 is no longer there.")


def test_a_new_name_and_place_are_learned_on_arrival():
    steps = [
        {"do": "EditArea", "area": 2, "name": "Crater", "exits": [1, 3]},
        {"do": "MoveArea", "area": 2, "x": 2, "y": 2},
    ]
    outcome = played(steps)
    first, second = sheet(outcome).areas[:2]
    assert (second.name, second.y - first.y) == ("Area 2", 0)
    lines = report(outcome.state, named(outcome.state, "A").id, ())
    assert "You are in Area 1, which leads to Area 2." in map(str, lines)
    first, second = sheet(played([*steps, {"do": "Move", "to": 2}])).areas[:2]
    assert (second.name, second.y - first.y) == ("Crater", 2)


def test_two_areas_believed_to_be_in_one_place_are_both_drawn():
    steps = [
        {"do": "MoveArea", "area": 3, "x": 9, "y": 9},
        {"do": "MoveArea", "area": 1, "x": 3, "y": 0},
    ]
    assert len({(area.x, area.y) for area in sheet(played(steps)).areas}) == 6


@pytest.mark.parametrize(
    "change", [rebuilt(4, "", [5, 2]), {"do": "RemoveArea", "area": 4}], ids=["closed", "removed"]
)
@pytest.mark.parametrize("command", ["Move", "Raid"])
def test_a_long_move_goes_up_to_an_exit_that_its_player_thinks_open(change, command):
    """L8: a destination is named only by a way that one knows. Area 2 shows a way round."""
    case = {"cast": {"A": {"skills": "raid", "sp": 20}}}
    outcome = played([change, {"do": command, "to": 5}], case)
    assert facts(outcome.state, "A")["area"] == "3"
    assert facts(outcome.state, "A")["ap"] == (6 if command == "Move" else 8)
    assert heard(outcome, "A").endswith("The way on is no longer there.")


def test_a_move_takes_no_short_cut_that_opened_unseen():
    outcome = played([rebuilt(3, "", [2, 4, 6]), {"do": "Move", "to": 6}])
    assert facts(outcome.state, "A")["ap"] == 3


def test_the_gm_can_send_a_player_to_an_area_by_the_name_that_they_know():
    steps = [
        {"do": "EditArea", "area": 3, "name": "Crater", "exits": [2, 4]},
        {"do": "RemoveArea", "area": 5},
    ]
    game = played(steps).state
    to = next(each for each in fields(game, "Move", named(game, "A").id, {}) if each.name == "to")
    assert list(map(str, to.choices.values())) == [
        "Area 2",
        "Crater (known as Area 3)",
        "Area 4",
        "Area 5 (removed)",
        "Area 6",
    ]


def test_a_traded_map_is_as_its_giver_has_it():
    steps = [
        {"do": "SetKnown"},
        {"do": "EditArea", "area": 3, "name": "Crater", "exits": [2, 4]},
        {"do": "RemoveArea", "area": 5},
        {"do": "ShareMap", "with_traps": True},
    ]
    assert after({}, steps)[0] == after({}, [steps[0], steps[-1]])[0]
    assert "Crater" not in after({}, steps)[1]


def test_the_gm_corrects_a_map_by_taking_an_area_off_it_and_giving_it_back():
    steps = [
        rebuilt(4, "Ashes.", [3, 6]),
        {"do": "SetKnown", "known": [1, 2, 3, 5, 6]},
        {"do": "SetKnown", "known": [1, 2, 3, 4, 5, 6]},
    ]
    assert after({}, steps)[0]["4"] == ("Ashes.", "36")
