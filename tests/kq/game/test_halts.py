"""L206: on an encounter RP of 30 or less the walker is seen, and knows nothing of it."""

import pytest

from tests.kq.game.casebook import facts, named, play, stage
from touban.kq.game.knowledge.reports import report, sheet_for
from touban.saves.codes import read_code, write_code
from touban.saves.kinds.kq_game import KIND

MOVE = {"do": "Move", "to": 4}
SEEN = MOVE | {"dice": "d200=30"}
PASS = {"do": "LetPass"}


def journey(lurker, steps, **cast):
    cast = {"B": {"area": 6}, "X": {"area": lurker, "holds": "blade"}} | cast
    game, log = stage({"cast": cast}), []
    for step in steps:
        outcome = play(game, step)
        # A waiting move outlasts a reload.
        game, log = read_code(write_code(KIND, outcome.state))[1], [*log, *outcome.events]
    return game, log


def sent(game, log, name="A"):
    player = named(game, name)
    return report(game, player.id, log), sheet_for(game, player.id), player.news


def test_a_waiting_move_reads_as_one_not_yet_played():
    hide = {"do": "Hide"}
    game, log = journey(2, [hide, SEEN])
    assert facts(game, "A")["area"] == "2"
    assert log[-1].warning
    assert sent(game, log) == sent(*journey(5, [hide]))


@pytest.mark.parametrize(
    ("after_halt", "after_move"),
    [
        ([PASS], []),
        ([PASS | {"player": "X"}], []),
        ([MOVE], []),
        ([{"do": "Move", "actor": "X", "to": 1}], []),
        ([{"do": "RemovePlayer", "player": "X"}], []),
        ([{"do": "MarkSent"}, PASS], []),
        ([{"do": "Hide"}], [{"do": "Hide"}]),
        ([{"do": "EndRound"}], [{"do": "EndRound"}]),
    ],
)
def test_the_move_goes_on_when_no_ambush_follows(after_halt, after_move):
    assert sent(*journey(2, [SEEN, *after_halt])) == sent(*journey(5, [MOVE, *after_move]))


def test_steps_that_were_paid_for_are_not_paid_again():
    cast = {"A": {"skills": "haste"}}
    haste = {"do": "UseSkill", "skill": "haste"}
    assert sent(*journey(2, [haste, SEEN, PASS], **cast)) == sent(
        *journey(5, [haste, MOVE], **cast)
    )


def test_companions_wait_and_go_on_together():
    cast = {"A": {"team": 1}, "M": {"team": 1}}
    together = {"companions": ["M"]}
    waiting = journey(2, [SEEN | together], **cast)
    assert sent(*waiting, "M") == sent(*journey(5, [], **cast), "M")
    passed = journey(2, [SEEN | together, PASS | {"player": "M"}], **cast)
    assert sent(*passed, "M") == sent(*journey(5, [MOVE | together], **cast), "M")


def test_an_ambush_ends_the_move_and_frees_the_report():
    ambush = {"do": "Ambush", "actor": "X", "target": "A", "dice": "d200=100"}
    game, log = journey(2, [SEEN, ambush])
    lines, sheet, news = sent(game, log)
    assert not game.halts
    assert news
    assert sheet.areas[sheet.place].name == "Area 2"
    assert "A mystery person attacks you, and it hits." in " ".join(map(str, lines))


def test_each_lurker_on_the_way_has_a_chance():
    game, _ = journey(2, [SEEN, PASS | {"dice": "d200=30"}], B={"area": 3})
    assert (facts(game, "A")["area"], facts(game, "B")["sees"]) == ("3", "A")
    assert named(game, "A").held


def test_a_pursuit_goes_on_too():
    def chase(lurker, dice, *then):
        steps = [
            {"do": "StartFight", "player": "B", "target": "A"},
            {"do": "Flee", "actor": "B", "to": 2, "dice": "d200=100" * (lurker == 2)},
            {"do": "PutInArea", "player": "B", "to": 4},
            {"do": "Pursue", "follow_trail": True, "dice": dice},
        ]
        return sent(*journey(lurker, [*steps, *then], B={"area": 1}))

    meeting = "d200=130"
    assert chase(2, "d200=160 d200=30", PASS | {"dice": meeting}) == chase(6, f"d200=160 {meeting}")
