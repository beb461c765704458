"""Renaming, swapping names and sharing one change nobody's target, rolls or score."""

import pytest
from msgspec.structs import replace

from tests.ui.d2.live.room import ARCHER, BAI, EXAMPLE, GOBLIN, LIN, Room, alias, changed, table_of
from tests.ui.d2.live.test_seat_secrets import gm_does
from touban.d2.fight import commands as c
from touban.d2.fight.knowledge.recap import recap
from touban.d2.fight.perform import perform
from touban.dice.rolls import run
from touban.link.d2.seats import table_for

TWINS = changed(EXAMPLE, ARCHER, {"name": "Goblin 1"})


def named(who, name):
    return c.Replace(who, replace(EXAMPLE.get(who).character, name=name))


def played(fight, *commands):
    """Whoever attacks rolls their best, and whoever resists their worst."""
    log = []
    for command in commands:
        outcome = run(
            perform(fight, command), lambda r: r.dice.lowest if r.resists else r.dice.highest
        )
        fight = outcome.state
        log += outcome.events
    return fight, log


@pytest.mark.parametrize(
    ("fight", "changes"),
    [
        (EXAMPLE, [named(ARCHER, "Snik")]),
        (EXAMPLE, [named(LIN, "Lin")]),
        (EXAMPLE, [named(ARCHER, "Goblin 1"), named(GOBLIN, "Goblin archer")]),
        (TWINS, [c.Remove(GOBLIN)]),
        (TWINS, [c.Amend(GOBLIN, hidden=True)]),
        (changed(TWINS, GOBLIN, hidden=True), [c.Amend(GOBLIN, hidden=False)]),
    ],
)
def test_the_target_picked_on_a_phone_stays_that_combatant(open_tab, fight, changes):
    room, tile = Room(open_tab, fight), EXAMPLE.get(ARCHER).tile
    [archer] = (each.id for each in table_of(room.lin).fight.combatants if each.tile == tile)
    room.act(room.lin, "action.target", who=archer)
    for change in changes:
        gm_does(room, change)
    assert [each.tile for each in room.lin.app.screen.action.declared.attempt.targets] == [tile]


def test_a_seat_cannot_tell_that_someone_hidden_was_renamed_or_removed(open_tab):
    room = Room(open_tab, changed(EXAMPLE, ARCHER, hidden=True))
    before = table_of(room.lin)
    for change in named(ARCHER, "Goblin 1"), c.Remove(ARCHER):
        gm_does(room, change)
        assert table_of(room.lin) == before and alias(room.lin, "Goblin 1")


@pytest.mark.parametrize(
    "changes",
    [
        [named(LIN, "Lin")],
        [named(LIN, "Goblin 1"), named(GOBLIN, "Lin Shuang")],
        [named(GOBLIN, "Lin Shuang")],
        [c.Amend(ARCHER, hidden=True), named(ARCHER, "Lin Shuang")],
    ],
)
def test_a_players_rolls_and_score_are_their_own_under_any_name(changes):
    def seen(fight, log):
        score = recap(fight, log)[-3]
        return table_for(fight, "", LIN, log).news[0].thrown, dict(score.values)["dealt"]

    fight, log = played(EXAMPLE, c.Act(LIN, targets=(GOBLIN,)))
    thrown, dealt = seen(fight, log)
    assert thrown and dealt
    assert seen(played(fight, *changes)[0], log) == (thrown, dealt)


def test_players_who_swap_names_keep_their_seats(open_tab):
    room = Room(open_tab)

    def rename(who, name):
        room.act(room.gm, "open", who=who)
        room.click(room.gm, "[data-do='opened.page'][data-value=sheet]")
        refusal = room.gm.change("#panel [name=name]", name).alert
        room.settle()
        for phone, own in (room.lin, LIN), (room.bai, BAI):
            assert phone.app.screen.fight.me.tile == EXAMPLE.get(own).tile
        return refusal

    assert "another name" in rename(LIN, "bai lu")
    assert not (rename(LIN, "Someone") or rename(BAI, "Lin Shuang") or rename(LIN, "Bai Lu"))
