"""Two worlds: where Run stops for somebody whom A has not noticed, A is sent nothing of it."""

import pytest

from tests.kq.game.running.support import STALKED, Day, step
from touban.kq.game.knowledge.reports import report, sheet_for
from touban.link.kq.releases import Releases

ORDERS = {
    "passes through": (step("search"), step("move", to="Area 4"), step("hide")),
    "stays": (step("move", to="Area 2"), step("move", to="Area 3"), step("search"), step("hide")),
    "walks on": (step("move", to="Area 3"), step("move", to="Area 4")),
    "goes too far": (step("move", to="Area 3"), step("search"), step("move", to="Nowhere")),
}


def sent(day, name):
    player = day[name]
    return (
        player.news,
        report(day.game, player.id, day.log),
        sheet_for(day.game, player.id),
        Releases().released(day.game, player, day.log, None, sent=False).kept[0].news,
    )


def world(lurker, steps):
    day = Day({"A": {"team": 1}, "M": {"team": 1}, "B": {"area": lurker}}, STALKED)
    return day.order("A", *steps).order("M", step("follow"))


@pytest.mark.parametrize("reader", "AM")
@pytest.mark.parametrize("steps", ORDERS.values(), ids=ORDERS)
def test_a_pause_for_a_lurker_shows_in_no_report_or_code(steps, reader):
    empty, watched = world(6, steps), world(3, steps)
    not_yet_played = sent(empty, reader)
    stop = watched.run()
    assert (stop.cause, stop.player) == ("sighting", watched["B"].id)
    assert sent(watched, reader) == not_yet_played
    watched.run(waiting="B")
    assert sent(watched, reader) == not_yet_played
    assert watched.decide("spare") == empty.run()
    assert sent(watched, reader) == sent(empty, reader) != not_yet_played


def test_a_meeting_frees_the_report_at_once():
    day = Day({"B": {"area": 3}}).order("A", *ORDERS["stays"])
    assert day.run().cause == "meeting"
    assert sheet_for(day.game, day["A"].id).character.ap == 6
